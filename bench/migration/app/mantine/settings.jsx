import { Button, NumberInput, Stack, Switch, TextInput, Title } from '@mantine/core';
import { useState } from 'react';
import { send, useData } from '../shared/api.js';

export function Settings({ report }) {
  const [saved] = useData('/settings');
  const [changes, setChanges] = useState({});
  if (!saved) return null;
  const settings = { ...saved, ...changes };
  const change = (fields) => setChanges({ ...changes, ...fields });
  const submit = (event) => {
    event.preventDefault();
    report(
      send('PUT', '/settings', SEEDED_BUGS ? { ...settings, textCustomers: saved.textCustomers } : settings),
      'Settings saved',
    );
  };
  return (
    <Stack component="form" align="flex-start" onSubmit={submit}>
      <Title>Settings</Title>
      <TextInput label="Shop name" value={settings.name} onChange={({ target }) => change({ name: target.value })} />
      <NumberInput label="Hourly rate" leftSection="£" value={settings.rate} onChange={(rate) => change({ rate })} />
      <Switch
        label="Text customers when a job is done"
        checked={settings.textCustomers}
        onChange={({ target }) => change({ textCustomers: target.checked })}
      />
      <Button type="submit" data-testid="save-settings">
        Save
      </Button>
    </Stack>
  );
}
