import { useState } from 'react';
import type { RouteTypes } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import { useQuery } from '../api/useQuery';
import { Fold } from '../editor/fields/Fold';
import { Panel } from '../layout/Panel';
import { Prose } from '../layout/Prose';
import { TickBox } from '../layout/TickBox';
import { WhenLoaded } from '../layout/WhenLoaded';
import { EntryList } from './EntryList';

/** Some objects of one cluster, or a project. */
interface Source extends Pick<
  RouteTypes<'queryHistory'>['body'],
  'objects' | 'project'
> {
  cluster: string;
}

const PAGE_SIZE = 15;

/** What has happened to something, in each of its clusters. It is read once it is unfolded. */
export function HistoryPanel({ sources }: { sources: Source[] }) {
  if (sources.length === 0) return null;
  return (
    <Panel title="History" stacked>
      {sources.map(source => (
        <Fold
          key={source.cluster}
          title={
            sources.length > 1 ? `Timeline on ${source.cluster}` : 'Timeline'
          }
        >
          <Timeline {...source} />
        </Fold>
      ))}
    </Panel>
  );
}

function Timeline({ cluster, ...about }: Source) {
  const [isChangesOnly, setChangesOnly] = useState(false);
  /** Where each page after the first begins. */
  const [starts, setStarts] = useState<string[]>([]);
  const only = isChangesOnly ? ('changes' as const) : undefined;
  const loaded = useQuery(
    'queryHistory',
    {
      cluster,
      body: { ...about, only, before: starts.at(-1), limit: PAGE_SIZE },
    },
    { isFinal: page => !page.recording, keepLast: true },
  );
  return (
    <WhenLoaded loaded={loaded}>
      {({ recording, items, next }) =>
        recording ? (
          <>
            <TickBox
              label="Only changes"
              checked={isChangesOnly}
              onChange={checked => {
                setChangesOnly(checked);
                setStarts([]);
              }}
            />
            <EntryList
              cluster={cluster}
              entries={items}
              namesObjects={about.objects?.length !== 1}
            />
            {(next || starts.length > 0) && (
              <>
                <Button
                  disabled={starts.length === 0}
                  onClick={() => setStarts(starts.slice(0, -1))}
                >
                  Newer
                </Button>
                <Button
                  disabled={!next || next === starts.at(-1)}
                  onClick={() => setStarts([...starts, next!])}
                >
                  Older
                </Button>
              </>
            )}
          </>
        ) : (
          <Prose>
            This cluster keeps no history. An administrator can set{' '}
            <code>berth.clusters.{cluster}.history</code>.
          </Prose>
        )
      }
    </WhenLoaded>
  );
}
