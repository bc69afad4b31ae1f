import { createServer } from 'node:http';

// Loaded into the backend before its own code. It serves the figures that only that process knows.

export interface Vitals {
  /** The longest time between two ticks since the last request. */
  stallMs: number;
  /** The same in the thread's processor time, which a busy machine does not stretch. */
  busyMs: number;
  /** After a full collection, if the path was `/collected`. */
  heapBytes: number;
}

const clocks = () => {
  const { user, system } = process.threadCpuUsage();
  return { stallMs: performance.now(), busyMs: (user + system) / 1000 };
};

let last = clocks();
let longest = { stallMs: 0, busyMs: 0 };
setInterval(() => {
  const now = clocks();
  for (const key of ['stallMs', 'busyMs'] as const)
    longest[key] = Math.max(longest[key], now[key] - last[key]);
  last = now;
}, 5).unref();

createServer(({ url }, response) => {
  if (url === '/collected') global.gc!();
  const { heapUsed, external } = process.memoryUsage();
  const vitals: Vitals = { ...longest, heapBytes: heapUsed + external };
  response.end(JSON.stringify(vitals));
  longest = { stallMs: 0, busyMs: 0 };
  last = clocks();
})
  .listen(Number(process.env.VITALS_PORT), '127.0.0.1')
  .unref();
