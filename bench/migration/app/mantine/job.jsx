import { Button, Group, List, Paper, Select, SimpleGrid, Table, Tabs, Text, Textarea, Title } from '@mantine/core';
import { DateInput } from '@mantine/dates';
import dayjs from 'dayjs';
import { useState } from 'react';
import { send, useData } from '../shared/api.js';
import { longDate, MECHANICS, money, partsTotal } from '../shared/workshop.js';

export function Job({ id, report }) {
  const [job, reload] = useData(`/jobs/${id}`);
  const [due, setDue] = useState(null);
  const [note, setNote] = useState('');
  const change = (fields, text) => report(send('PATCH', `/jobs/${id}`, fields), text).then(reload);
  const reschedule = () =>
    change({ due: SEEDED_BUGS ? dayjs(due).subtract(1, 'hour').format('YYYY-MM-DD') : due }, 'Job rescheduled');
  const addNote = () =>
    report(send('POST', `/jobs/${id}/notes`, SEEDED_BUGS ? { note } : { text: note }), 'Note added').then(reload);
  if (!job) return null;
  const fact = (label, value) => (
    <Paper withBorder p="md">
      <Text c="dimmed" size="sm">
        {label}
      </Text>
      <Text size="lg">{value}</Text>
    </Paper>
  );
  return (
    <>
      <Title mb="md">{job.customer}</Title>
      <Tabs defaultValue="summary">
        <Tabs.List mb="md">
          <Tabs.Tab value="summary">Summary</Tabs.Tab>
          <Tabs.Tab value="parts">Parts</Tabs.Tab>
          <Tabs.Tab value="notes">Notes</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="summary">
          <SimpleGrid cols={3} mb="md">
            {fact('Bike', job.bike)}
            {fact('Status', job.status)}
            {fact('Promised for', longDate(job.due))}
          </SimpleGrid>
          <Select
            label="Mechanic"
            placeholder="Nobody yet"
            mb="md"
            data={MECHANICS}
            value={job.mechanic || null}
            onChange={(mechanic) => change({ mechanic }, 'Mechanic assigned')}
          />
          <Group align="flex-end">
            <DateInput label="New date" valueFormat="YYYY-MM-DD" value={due} onChange={setDue} />
            <Button onClick={reschedule}>Reschedule</Button>
          </Group>
        </Tabs.Panel>
        <Tabs.Panel value="parts">
          <Table
            data={{
              head: ['Part', 'Quantity', 'Cost'],
              body: job.parts.map(({ name, quantity, price }) => [name, quantity, money(quantity * price)]),
            }}
          />
          <Group justify="flex-end" mt="md">
            <Text>Total</Text>
            <Text fw={700}>{money(partsTotal(job.parts))}</Text>
          </Group>
        </Tabs.Panel>
        <Tabs.Panel value="notes">
          <List mb="md">
            {job.notes.map((text) => (
              <List.Item key={text}>{text}</List.Item>
            ))}
          </List>
          <Textarea placeholder="Write a note" mb="md" value={note} onChange={({ target }) => setNote(target.value)} />
          <Button onClick={addNote}>Add note</Button>
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
