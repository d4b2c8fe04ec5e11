// Preloaded into every Node process of a command. Notes in CONNECTIONS each address that one connects to or looks up.
const dns = require('node:dns');
const fs = require('node:fs');
const net = require('node:net');

function watch(holder, method, describe) {
  const original = holder[method];
  holder[method] = function (...args) {
    fs.appendFileSync(process.env.CONNECTIONS, `${describe(args.flat()[0], args[1])}\n`);
    return original.apply(this, args);
  };
}

watch(net.Socket.prototype, 'connect', (first, host) =>
  typeof first === 'object' ? (first.path ?? `${first.host}:${first.port}`) : `${host}:${first}`,
);
for (const holder of [dns, dns.promises]) watch(holder, 'lookup', (name) => `look-up of ${name}`);
