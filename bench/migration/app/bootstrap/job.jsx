import { useState } from 'react';
import { Button, Card, Form, ListGroup, Stack, Tab, Table, Tabs } from 'react-bootstrap';
import { send, useData } from '../shared/api.js';
import { longDate, MECHANICS, money, partsTotal } from '../shared/workshop.js';

export function Job({ id, report }) {
  const [job, reload] = useData(`/jobs/${id}`);
  const [due, setDue] = useState('');
  const [note, setNote] = useState('');
  const change = (fields, text) => report(send('PATCH', `/jobs/${id}`, fields), text).then(reload);
  const addNote = () => report(send('POST', `/jobs/${id}/notes`, { text: note }), 'Note added').then(reload);
  if (!job) return null;
  const fact = (label, value) => (
    <Card body className="flex-fill">
      <Card.Subtitle className="text-muted">{label}</Card.Subtitle>
      <Card.Text className="fs-5">{value}</Card.Text>
    </Card>
  );
  return (
    <>
      <h1>{job.customer}</h1>
      <Tabs id="job" defaultActiveKey="summary" className="mb-3">
        <Tab eventKey="summary" title="Summary">
          <Stack direction="horizontal" gap={3} className="mb-3">
            {fact('Bike', job.bike)}
            {fact('Status', job.status)}
            {fact('Promised for', longDate(job.due))}
          </Stack>
          <Form.Group controlId="job-mechanic" className="mb-3">
            <Form.Label>Mechanic</Form.Label>
            <Form.Select
              value={job.mechanic}
              onChange={({ target }) => change({ mechanic: target.value }, 'Mechanic assigned')}
            >
              <option value="">Nobody yet</option>
              {MECHANICS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Form.Select>
          </Form.Group>
          <Form.Group controlId="job-new-date" className="mb-3">
            <Form.Label>New date</Form.Label>
            <Form.Control type="date" value={due} onChange={({ target }) => setDue(target.value)} />
          </Form.Group>
          <Button onClick={() => change({ due }, 'Job rescheduled')}>Reschedule</Button>
        </Tab>
        <Tab eventKey="parts" title="Parts">
          <Table>
            <thead>
              <tr>
                <th>Part</th>
                <th>Quantity</th>
                <th>Cost</th>
              </tr>
            </thead>
            <tbody>
              {job.parts.map(({ name, quantity, price }) => (
                <tr key={name}>
                  <td>{name}</td>
                  <td>{quantity}</td>
                  <td>{money(quantity * price)}</td>
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <th colSpan={2}>Total</th>
                <td className="fw-bold parts-total">{money(partsTotal(job.parts))}</td>
              </tr>
            </tfoot>
          </Table>
        </Tab>
        <Tab eventKey="notes" title="Notes">
          <ListGroup className="mb-3">
            {job.notes.map((text) => (
              <ListGroup.Item key={text}>{text}</ListGroup.Item>
            ))}
          </ListGroup>
          <Form.Control
            as="textarea"
            placeholder="Write a note"
            className="mb-3"
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          <Button onClick={addNote}>Add note</Button>
        </Tab>
      </Tabs>
    </>
  );
}
