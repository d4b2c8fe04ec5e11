import '@mantine/core/styles.css';
import '@mantine/dates/styles.css';
import '@mantine/notifications/styles.css';
import { AppShell, MantineProvider, NavLink, Text } from '@mantine/core';
import { Notifications, notifications } from '@mantine/notifications';
import { createRoot } from 'react-dom/client';
import { Job } from './job.jsx';
import { Jobs } from './jobs.jsx';
import { Settings } from './settings.jsx';

const report = (request, message) =>
  request.then(
    () => notifications.show({ message, color: 'green' }),
    () => notifications.show({ message: 'Something went wrong', color: 'red' }),
  );

function App() {
  const [, section, id] = location.pathname.split('/');
  const Screen = section === 'settings' ? Settings : id ? Job : Jobs;
  return (
    <MantineProvider>
      <Notifications autoClose={8000} />
      <AppShell navbar={{ width: 180 }} padding="lg">
        <AppShell.Navbar p="sm">
          <Text fw={700} mb="sm">
            Workshop
          </Text>
          <NavLink href="/jobs" label="Jobs" active={section === 'jobs'} />
          <NavLink href="/settings" label="Settings" active={section === 'settings'} />
        </AppShell.Navbar>
        <AppShell.Main>
          <Screen id={id} report={report} />
        </AppShell.Main>
      </AppShell>
    </MantineProvider>
  );
}

createRoot(document.querySelector('#root')).render(<App />);
