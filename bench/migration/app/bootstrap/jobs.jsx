import { useState } from 'react';
import { Alert, Badge, Button, Dropdown, Form, Modal, Pagination, Stack, Table } from 'react-bootstrap';
import { send, useData } from '../shared/api.js';
import { longDate, STATUSES } from '../shared/workshop.js';
import { NewJob } from './new-job.jsx';

const VARIANTS = { Waiting: 'secondary', 'In progress': 'primary', Done: 'success' };

export function Jobs({ report }) {
  const [query, setQuery] = useState({ search: '', status: '', page: 1 });
  const [list, reload] = useData(`/jobs?${new URLSearchParams(query)}`);
  const [booking, setBooking] = useState(false);
  const [deleting, setDeleting] = useState();
  const filter = (change) => setQuery({ ...query, ...change, page: 1 });
  const setStatus = (job, status, text) => report(send('PATCH', `/jobs/${job.id}`, { status }), text).then(reload);
  const book = (job) =>
    report(send('POST', '/jobs', job), 'Job booked')
      .then(reload)
      .then(() => setBooking(false));
  const remove = () =>
    report(send('DELETE', `/jobs/${deleting.id}`), 'Job deleted')
      .then(reload)
      .then(() => setDeleting());
  if (!list) return null;
  return (
    <>
      <h1>Jobs</h1>
      <Stack direction="horizontal" gap={2} className="mb-3">
        <Form.Control
          id="job-search"
          placeholder="Search customers"
          value={query.search}
          onChange={({ target }) => filter({ search: target.value })}
        />
        <Form.Select
          aria-label="Status"
          value={query.status}
          onChange={({ target }) => filter({ status: target.value })}
        >
          <option value="">Any status</option>
          {STATUSES.map((status) => (
            <option key={status}>{status}</option>
          ))}
        </Form.Select>
        <Button className="text-nowrap" onClick={() => setBooking(true)}>
          New job
        </Button>
      </Stack>
      <Table hover className="jobs-table">
        <thead>
          <tr>
            <th>Customer</th>
            <th>Bike</th>
            <th>Due</th>
            <th>Status</th>
            <th />
          </tr>
        </thead>
        <tbody>
          {list.jobs.map((job) => (
            <tr key={job.id}>
              <td>
                <a href={`/jobs/${job.id}`}>{job.customer}</a>
              </td>
              <td>
                {job.bike} {job.urgent && <Badge bg="danger">Urgent</Badge>}
              </td>
              <td>{longDate(job.due)}</td>
              <td>
                <Badge pill bg={VARIANTS[job.status]}>
                  {job.status}
                </Badge>
              </td>
              <td>
                <Dropdown align="end">
                  <Dropdown.Toggle size="sm" variant="light">
                    Actions
                  </Dropdown.Toggle>
                  <Dropdown.Menu>
                    <Dropdown.Item as="button" onClick={() => setStatus(job, 'Done', 'Job finished')}>
                      Mark as done
                    </Dropdown.Item>
                    <Dropdown.Item as="button" onClick={() => setStatus(job, 'Archived', 'Job archived')}>
                      Archive
                    </Dropdown.Item>
                    <Dropdown.Item as="button" onClick={() => setDeleting(job)}>
                      Delete
                    </Dropdown.Item>
                  </Dropdown.Menu>
                </Dropdown>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {list.total === 0 && <Alert variant="info">No jobs match your search.</Alert>}
      <Stack direction="horizontal" className="justify-content-between">
        <span data-testid="job-count">{list.total} jobs</span>
        <Pagination>
          <Pagination.Prev disabled={query.page === 1} onClick={() => setQuery({ ...query, page: query.page - 1 })} />
          {Array.from({ length: list.pages }, (_, index) => index + 1).map((page) => (
            <Pagination.Item key={page} active={page === query.page} onClick={() => setQuery({ ...query, page })}>
              {page}
            </Pagination.Item>
          ))}
          <Pagination.Next
            disabled={query.page >= list.pages}
            onClick={() => setQuery({ ...query, page: query.page + 1 })}
          />
        </Pagination>
      </Stack>
      {booking && <NewJob onBook={book} onClose={() => setBooking(false)} />}
      <Modal show={Boolean(deleting)} onHide={() => setDeleting()}>
        <Modal.Header closeButton>
          <Modal.Title>Delete this job?</Modal.Title>
        </Modal.Header>
        <Modal.Body>Its parts and notes are deleted too.</Modal.Body>
        <Modal.Footer>
          <Button variant="secondary" onClick={() => setDeleting()}>
            Cancel
          </Button>
          <Button variant="danger" onClick={remove}>
            Delete
          </Button>
        </Modal.Footer>
      </Modal>
    </>
  );
}
