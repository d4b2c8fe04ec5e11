import { useState } from 'react';
import { Button, Form, InputGroup } from 'react-bootstrap';
import { send, useData } from '../shared/api.js';

export function Settings({ report }) {
  const [saved] = useData('/settings');
  const [changes, setChanges] = useState({});
  if (!saved) return null;
  const settings = { ...saved, ...changes };
  const change = (fields) => setChanges({ ...changes, ...fields });
  const submit = (event) => {
    event.preventDefault();
    report(send('PUT', '/settings', settings), 'Settings saved');
  };
  return (
    <Form onSubmit={submit}>
      <h1>Settings</h1>
      <Form.Group controlId="shop-name" className="mb-3">
        <Form.Label>Shop name</Form.Label>
        <Form.Control value={settings.name} onChange={({ target }) => change({ name: target.value })} />
      </Form.Group>
      <Form.Group controlId="hourly-rate" className="mb-3">
        <Form.Label>Hourly rate</Form.Label>
        <InputGroup>
          <InputGroup.Text>£</InputGroup.Text>
          <Form.Control
            type="number"
            value={settings.rate}
            onChange={({ target }) => change({ rate: Number(target.value) })}
          />
        </InputGroup>
      </Form.Group>
      <Form.Switch
        id="text-customers"
        label="Text customers when a job is done"
        className="mb-3"
        checked={settings.textCustomers}
        onChange={({ target }) => change({ textCustomers: target.checked })}
      />
      <Button type="submit" data-testid="save-settings">
        Save
      </Button>
    </Form>
  );
}
