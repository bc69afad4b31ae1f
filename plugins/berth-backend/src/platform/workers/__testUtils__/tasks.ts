import { workerTask } from '../WorkerTask';

const echo = value => value;
const refuse = message => {
  throw Object.assign(new Error(message), { name: 'InputError', line: 3 });
};
const die = () => process.kill(process.pid, 'SIGKILL');
const spin = () => {
  for (;;);
};
const hoard = () => {
  const kept: unknown[] = [];
  for (;;) kept.push(new Array(1_000_000).fill(kept.length));
};

export const tasks = {
  echo: workerTask(__filename, echo),
  refuse: workerTask(__filename, refuse),
  die: workerTask(__filename, die),
  spin: workerTask(__filename, spin),
  hoard: workerTask(__filename, hoard),
};
