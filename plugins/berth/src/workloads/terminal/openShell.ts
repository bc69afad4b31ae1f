import { TERMINAL_HEADERS_PROTOCOL } from '@berth/plugin-berth-common';
import type { ObjectAddress } from '../ObjectApi';

export interface ShellTarget {
  pod: ObjectAddress;
  container: string;
}

export type Shell = ReturnType<typeof openShell>;

/** The first byte of each message of Kubernetes' exec protocol. */
const CHANNEL = { input: 0, status: 3, size: 4 };
const COMMAND = [
  'sh',
  '-c',
  'export TERM=xterm-256color; command -v bash >/dev/null && exec bash; exec sh',
];
/** Gateways close a connection that has been silent for a minute. */
const KEEP_ALIVE_MS = 25_000;

/** `onEnd` is called once with the reason, unless `close` comes first. */
export function openShell(
  { pod, container }: ShellTarget,
  { baseUrl, headers }: { baseUrl: string; headers: Record<string, string> },
  on: { open(): void; output(bytes: Uint8Array): void; end(why: string): void },
) {
  const query = new URLSearchParams([
    ['container', container],
    ...['stdin', 'stdout', 'tty'].map(key => [key, 'true']),
    ...COMMAND.map(word => ['command', word]),
  ]);
  const carried = btoa(
    JSON.stringify({ ...headers, 'Backstage-Kubernetes-Cluster': pod.cluster }),
  );
  const socket = new WebSocket(
    `${baseUrl.replace(/^http/, 'ws')}/terminal/api/v1/namespaces/${pod.namespace}/pods/${pod.name}/exec?${query}`,
    [
      'v4.channel.k8s.io',
      TERMINAL_HEADERS_PROTOCOL +
        carried.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
    ],
  );
  socket.binaryType = 'arraybuffer';
  const send = (channel: number, text: string) => {
    if (socket.readyState === WebSocket.OPEN)
      socket.send(
        new TextEncoder().encode(String.fromCharCode(channel) + text),
      );
  };
  const keepAlive = setInterval(() => send(CHANNEL.input, ''), KEEP_ALIVE_MS);
  // A browser does not tell a page why a WebSocket was refused.
  let why =
    'It could not be opened. The container may have stopped, you may have too many terminals open, or a gateway before the portal may not pass WebSockets on.';
  socket.onopen = () => {
    why = 'The connection was lost.';
    on.open();
  };
  socket.onmessage = ({ data }) => {
    const bytes = new Uint8Array(data);
    const payload = bytes.subarray(1);
    if (bytes[0] !== CHANNEL.status) on.output(payload);
    else if (payload.length > 0)
      why = reasonIn(JSON.parse(new TextDecoder().decode(payload)));
  };
  socket.onclose = () => {
    clearInterval(keepAlive);
    on.end(why);
  };
  return {
    type: (text: string) => send(CHANNEL.input, text),
    resize: (Width: number, Height: number) =>
      send(CHANNEL.size, JSON.stringify({ Width, Height })),
    close() {
      clearInterval(keepAlive);
      socket.onclose = null;
      socket.close();
    },
  };
}

function reasonIn({
  message = '',
  reason,
}: {
  message?: string;
  reason?: string;
}): string {
  if (!message || reason === 'NonZeroExitCode') return 'The shell has ended.';
  return /"sh".*not found/.test(message) ? 'The image has no shell.' : message;
}
