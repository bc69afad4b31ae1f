import { run } from './run';

const { stdout = '', stderr = '', code } = run(process.argv.slice(2));
// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit()).write(stdout);
process.stderr.write(stderr);
process.exitCode = code;
