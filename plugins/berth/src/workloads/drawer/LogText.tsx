import { counted } from '@berth/health';
import { memo, useLayoutEffect, useMemo, useRef, useState } from 'react';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import DownloadIcon from '@material-ui/icons/GetApp';
import { Failure } from '../../layout/Notice';
import { Muted } from '../../layout/Prose';
import type { ObjectApi } from '../ObjectApi';
import { downloadLog } from './downloadLog';
import { splitterFor } from './logLines';
import { useCodeStyles } from './useCodeStyles';
import { useLog, type LogSource } from './useLog';

const PHASES = {
  loading: 'Loading',
  following: 'Following',
  reconnecting: 'Reconnecting',
  ended: 'This run has ended',
};
const NEAR_END_PX = 24;
const MAX_PARTS = 41;

const Line = memo(({ text, splitter }: { text: string; splitter?: RegExp }) => {
  const parts = splitter ? text.split(splitter, MAX_PARTS) : [];
  return (
    <div>
      {parts.map((part, index) =>
        index % 2 ? <mark key={index}>{part}</mark> : part,
      )}
      {text.slice(parts.join('').length)}
    </div>
  );
});

export function LogText({
  api,
  source,
  search,
}: {
  api: ObjectApi;
  source: LogSource;
  search: string;
}) {
  const classes = useCodeStyles();
  const { lines, phase, error } = useLog(api, source);
  const [downloadError, setDownloadError] = useState<Error>();
  const splitter = useMemo(() => splitterFor(search), [search]);
  const shown = useMemo(
    () => (splitter ? lines.filter(({ text }) => splitter.test(text)) : lines),
    [lines, splitter],
  );

  // The view keeps to the end unless the reader has scrolled up.
  const block = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (block.current && atEnd.current)
      block.current.scrollTop = block.current.scrollHeight;
  }, [shown]);

  const failure = error ?? downloadError;
  const count = `${splitter ? `${shown.length} of ` : ''}${counted(lines.length, 'line')}`;
  return (
    <>
      <Box
        display="flex"
        justifyContent="space-between"
        alignItems="center"
        my={1}
      >
        <Muted>{!error && `${PHASES[phase]}: ${count}`}</Muted>
        <Button
          size="small"
          startIcon={<DownloadIcon />}
          onClick={() => {
            setDownloadError(undefined);
            downloadLog(api, source).catch(setDownloadError);
          }}
        >
          Download
        </Button>
      </Box>
      <Failure title="The log could not be read" reason={failure} />
      <div
        ref={block}
        role="log"
        aria-live="off"
        aria-label={`Log of ${source.container}`}
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, also by keyboard.
        tabIndex={0}
        className={classes.code}
        onScroll={({ currentTarget: view }) => {
          atEnd.current =
            view.scrollHeight - view.scrollTop - view.clientHeight <
            NEAR_END_PX;
        }}
      >
        {shown.map(({ number, text }) => (
          <Line key={number} text={text} splitter={splitter} />
        ))}
      </div>
    </>
  );
}
