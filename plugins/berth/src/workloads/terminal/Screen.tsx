import { useEffect, useRef } from 'react';
import {
  discoveryApiRef,
  identityApiRef,
  useApi,
} from '@backstage/core-plugin-api';
import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { openShell, type Shell, type ShellTarget } from './openShell';

export interface ScreenProps {
  target: ShellTarget;
  /** The user's own token for the cluster, if it takes one. */
  headers: Record<string, string>;
  onEnd(why: string): void;
}

/** One shell, for as long as it is drawn. Later props do not restart it. */
export function Screen(props: ScreenProps) {
  const discovery = useApi(discoveryApiRef);
  const identity = useApi(identityApiRef);
  const frame = useRef<HTMLDivElement>(null);
  const first = useRef(props);
  useEffect(() => {
    const { target, headers, onEnd } = first.current;
    const terminal = new Terminal({ fontSize: 13, screenReaderMode: true });
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.open(frame.current!);
    const sizes = new ResizeObserver(() => fit.fit());
    sizes.observe(frame.current!);
    let shell: Shell | undefined;
    let isDrawn = true;
    terminal.onData(text => shell?.type(text));
    terminal.onResize(({ cols, rows }) => shell?.resize(cols, rows));
    const connect = async () => {
      const baseUrl = await discovery.getBaseUrl('kubernetes');
      const { token } = await identity.getCredentials();
      if (!isDrawn) return;
      shell = openShell(
        target,
        { baseUrl, headers: { ...headers, Authorization: `Bearer ${token}` } },
        {
          open() {
            shell!.resize(terminal.cols, terminal.rows);
            terminal.focus();
          },
          output: bytes => terminal.write(bytes),
          end: onEnd,
        },
      );
    };
    connect().catch(error => onEnd(error.message));
    return () => {
      isDrawn = false;
      shell?.close();
      sizes.disconnect();
      terminal.dispose();
    };
  }, [discovery, identity]);
  return (
    <div
      role="group"
      aria-label={`Terminal in ${props.target.container}`}
      style={{
        flex: 1,
        minHeight: 320,
        padding: 8,
        background: '#000',
        display: 'flex',
      }}
    >
      <div ref={frame} style={{ flex: 1, minWidth: 0, overflow: 'hidden' }} />
    </div>
  );
}
