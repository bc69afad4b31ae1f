import { buffer } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { run } from './run';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

void run(process.argv.slice(2), {
  read: isatty(0) ? undefined : () => buffer(process.stdin),
  print: text => process.stdout.write(text),
  tell: text => process.stderr.write(text),
}).then(code => {
  process.exitCode = code;
});
