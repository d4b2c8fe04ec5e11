import { Button, Group, Modal, Stack, Switch, TextInput } from '@mantine/core';
import { DateInput } from '@mantine/dates';
import { useState } from 'react';
import { EMPTY_JOB, jobErrors } from '../shared/workshop.js';

export function NewJob({ onBook, onClose }) {
  const [job, setJob] = useState(EMPTY_JOB);
  const [errors, setErrors] = useState({});
  const submit = (event) => {
    event.preventDefault();
    const found = jobErrors(job);
    setErrors(found);
    if (Object.keys(found).length === 0) onBook(job);
  };
  const bind = (name) => ({ value: job[name], onChange: ({ target }) => setJob({ ...job, [name]: target.value }) });
  return (
    <Modal opened onClose={onClose} title="New job">
      <Stack component="form" onSubmit={submit}>
        <TextInput label="Customer" withAsterisk error={errors.customer} {...bind('customer')} />
        <TextInput
          label="Phone"
          type="tel"
          description="We call when the bike is ready."
          error={!SEEDED_BUGS && errors.phone}
          {...bind('phone')}
        />
        <TextInput label="Bike" {...bind('bike')} />
        <DateInput
          label="Due date"
          valueFormat="YYYY-MM-DD"
          popoverProps={{ position: 'right' }}
          value={job.due || null}
          onChange={(due) => setJob({ ...job, due })}
        />
        <Switch
          label="Urgent"
          checked={job.urgent}
          onChange={({ target }) => setJob({ ...job, urgent: target.checked })}
        />
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit">Book job</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
