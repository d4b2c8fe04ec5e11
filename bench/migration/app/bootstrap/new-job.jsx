import { useState } from 'react';
import { Button, Form, Modal } from 'react-bootstrap';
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
  const field = (name, label, { type, hint } = {}) => (
    <Form.Group controlId={`job-${name}`} className="mb-3">
      <Form.Label>{label}</Form.Label>
      <Form.Control
        type={type}
        value={job[name]}
        isInvalid={name in errors}
        onChange={({ target }) => setJob({ ...job, [name]: target.value })}
      />
      {errors[name] && <Form.Control.Feedback type="invalid">{errors[name]}</Form.Control.Feedback>}
      {hint && <Form.Text>{hint}</Form.Text>}
    </Form.Group>
  );
  return (
    <Modal show onHide={onClose}>
      <Form onSubmit={submit}>
        <Modal.Header closeButton>
          <Modal.Title>New job</Modal.Title>
        </Modal.Header>
        <Modal.Body>
          {field('customer', 'Customer')}
          {field('phone', 'Phone', { type: 'tel', hint: 'We call when the bike is ready.' })}
          {field('bike', 'Bike')}
          {field('due', 'Due date', { type: 'date' })}
          <Form.Switch
            id="job-urgent"
            label="Urgent"
            checked={job.urgent}
            onChange={({ target }) => setJob({ ...job, urgent: target.checked })}
          />
        </Modal.Body>
        <Modal.Footer>
          <Button variant="secondary" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit">Book job</Button>
        </Modal.Footer>
      </Form>
    </Modal>
  );
}
