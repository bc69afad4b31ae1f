import { useEffect, useRef, useState } from 'react';
import Box from '@material-ui/core/Box';
import ExtensionIcon from '@material-ui/icons/Extension';
import { useOperatorApi } from './useOperatorApi';

const SIZE = 40;

/** Asks for its icon once it is in view. It is drawn only as an `<img>`, where an SVG runs no script. */
export function LazyIcon({ route }: { route?: string }) {
  const api = useOperatorApi();
  const frame = useRef<HTMLSpanElement>(null);
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    setUrl(undefined);
    if (!route) return undefined;
    let ended = false;
    const observer = new IntersectionObserver(async entries => {
      if (!entries.some(entry => entry.isIntersecting)) return;
      observer.disconnect();
      const icon = await api
        .get<{ url?: string }>(route)
        .catch(() => undefined);
      if (!ended) setUrl(icon?.url);
    });
    observer.observe(frame.current!);
    return () => {
      ended = true;
      observer.disconnect();
    };
  }, [api, route]);
  return (
    <Box clone display="flex" flex="none" width={SIZE} height={SIZE}>
      <span ref={frame}>
        {url ? (
          <img
            src={url}
            alt=""
            width={SIZE}
            height={SIZE}
            style={{ objectFit: 'contain' }}
            onError={() => setUrl(undefined)}
          />
        ) : (
          <ExtensionIcon color="disabled" style={{ fontSize: SIZE }} />
        )}
      </span>
    </Box>
  );
}
