import 'bootstrap/dist/css/bootstrap.min.css';
import { useState } from 'react';
import { Container, Nav, Navbar, Toast, ToastContainer } from 'react-bootstrap';
import { createRoot } from 'react-dom/client';
import { Job } from './job.jsx';
import { Jobs } from './jobs.jsx';
import { Settings } from './settings.jsx';

function App() {
  const [toast, setToast] = useState();
  const report = (request, text) =>
    request.then(
      () => setToast({ text, variant: 'success' }),
      () => setToast({ text: 'Something went wrong', variant: 'danger' }),
    );
  const [, section, id] = location.pathname.split('/');
  const Screen = section === 'settings' ? Settings : id ? Job : Jobs;
  return (
    <>
      <Navbar bg="dark" data-bs-theme="dark">
        <Container>
          <Navbar.Brand href="/jobs">Workshop</Navbar.Brand>
          <Nav activeKey={`/${section}`} className="me-auto">
            <Nav.Link href="/jobs">Jobs</Nav.Link>
            <Nav.Link href="/settings">Settings</Nav.Link>
          </Nav>
        </Container>
      </Navbar>
      <Container as="main" className="py-4">
        <Screen id={id} report={report} />
      </Container>
      <ToastContainer position="bottom-end" className="p-3">
        {toast && (
          <Toast bg={toast.variant} onClose={() => setToast()} autohide delay={8000}>
            <Toast.Body className="text-white">{toast.text}</Toast.Body>
          </Toast>
        )}
      </ToastContainer>
    </>
  );
}

createRoot(document.querySelector('#root')).render(<App />);
