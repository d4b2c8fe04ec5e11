import {
  ActionIcon,
  Alert,
  Anchor,
  Badge,
  Button,
  Group,
  Menu,
  Modal,
  Pagination,
  Select,
  Table,
  Text,
  TextInput,
  Title,
} from '@mantine/core';
import { useState } from 'react';
import { send, useData } from '../shared/api.js';
import { longDate, STATUSES } from '../shared/workshop.js';
import { NewJob } from './new-job.jsx';

const COLORS = { Waiting: 'gray', 'In progress': 'blue', Done: 'green' };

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
      <Group justify="space-between" mb="md">
        <Title>Jobs</Title>
        <Button onClick={() => setBooking(true)}>New job</Button>
      </Group>
      <Group mb="md">
        <TextInput
          placeholder="Search customers"
          value={query.search}
          onChange={({ target }) => filter({ search: target.value })}
        />
        <Select
          aria-label="Status"
          placeholder="Any status"
          data={STATUSES}
          value={query.status || null}
          onChange={(status) => filter({ status: status ?? '' })}
        />
      </Group>
      <Table highlightOnHover mb="md">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Customer</Table.Th>
            <Table.Th>Status</Table.Th>
            <Table.Th>Bike</Table.Th>
            <Table.Th>Due</Table.Th>
            <Table.Th />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {list.jobs.map((job) => (
            <Table.Tr key={job.id}>
              <Table.Td>
                <Anchor href={`/jobs/${job.id}`}>{job.customer}</Anchor>
              </Table.Td>
              <Table.Td>
                <Badge color={COLORS[job.status]}>{job.status}</Badge>
              </Table.Td>
              <Table.Td>
                {job.bike} {job.urgent && <Badge color="red">Urgent</Badge>}
              </Table.Td>
              <Table.Td>{longDate(job.due)}</Table.Td>
              <Table.Td>
                <Menu position="bottom-end">
                  <Menu.Target>
                    <ActionIcon variant="subtle" aria-label="Job actions">
                      ⋯
                    </ActionIcon>
                  </Menu.Target>
                  <Menu.Dropdown>
                    <Menu.Item onClick={() => setStatus(job, 'Done', 'Job finished')}>Mark as done</Menu.Item>
                    {!SEEDED_BUGS && (
                      <Menu.Item onClick={() => setStatus(job, 'Archived', 'Job archived')}>Archive</Menu.Item>
                    )}
                    <Menu.Item color="red" onClick={() => setDeleting(job)}>
                      Delete
                    </Menu.Item>
                  </Menu.Dropdown>
                </Menu>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {list.total === 0 && <Alert mb="md">No jobs match your search.</Alert>}
      <Group justify="space-between">
        <Text data-testid="job-count">{list.total} jobs</Text>
        <Pagination
          total={list.pages}
          value={query.page}
          onChange={(page) => setQuery({ ...query, page })}
          getControlProps={(control) => ({ 'aria-label': `${control} page` })}
        />
      </Group>
      {booking && <NewJob onBook={book} onClose={() => setBooking(false)} />}
      <Modal opened={Boolean(deleting)} onClose={() => setDeleting()} title="Delete this job?">
        <Text>Its parts and notes are deleted too.</Text>
        <Group justify="flex-end" mt="md">
          <Button variant="default" onClick={() => setDeleting()}>
            Cancel
          </Button>
          <Button color="red" onClick={remove}>
            Delete job
          </Button>
        </Group>
      </Modal>
    </>
  );
}
