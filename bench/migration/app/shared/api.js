import { useEffect, useState } from 'react';

export async function send(method, path, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`/api${path}`, { method, headers, body: body && JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status}`);
  return response.json();
}

/** @returns {[Record<string, unknown> | undefined, () => void]} The data at a path, and a function that loads it again. */
export function useData(path) {
  const [data, setData] = useState();
  const [version, setVersion] = useState(0);
  useEffect(() => {
    let current = true;
    void send('GET', path).then((loaded) => current && setData(loaded));
    return () => {
      current = false;
    };
  }, [path, version]);
  return [data, () => setVersion((last) => last + 1)];
}
