import { messageOf } from '@berth/kube';
import { launch } from './launch';
import { readOptions, USAGE } from './options';

async function main(args: string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) {
    console.log(USAGE);
    return;
  }
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => stopping.abort());
  try {
    await launch(readOptions(args, process.env), stopping.signal);
  } catch (error) {
    if (stopping.signal.aborted) return;
    console.error(`berth: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

void main(process.argv.slice(2));
