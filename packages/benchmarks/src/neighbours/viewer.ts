import { Agent } from 'node:http';
import { send, type LoadRequest } from '../load';

// Another tenant's tab, in a process of its own so that making the load does not hold it up.
// It asks at a steady rate, however late the replies are, from its first message until its second.

const EVERY_MS = 25;

const agent = new Agent({ keepAlive: true });
let timer: NodeJS.Timeout;
const replies: Promise<number>[] = [];

function ask(request: LoadRequest): void {
  const sentAt = performance.now();
  replies.push(
    send(request, agent).then(
      () => performance.now() - sentAt,
      () => Infinity,
    ),
  );
}

process.on('message', async ({ request }: { request?: LoadRequest }) => {
  clearInterval(timer);
  if (request) timer = setInterval(ask, EVERY_MS, request);
  else process.send!(await Promise.all(replies.splice(0)));
});
process.on('disconnect', () => process.exit());
