import { useEffect, useState, type ReactNode } from 'react';
import type {
  ItemPage,
  RouteId,
  RouteInput,
  RouteTypes,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import Typography from '@material-ui/core/Typography';
import { useQuery, type Reply } from '../api/useQuery';
import { FlexRow } from './FlexRow';
import { Pager, pageWithin } from './Pager';
import { SearchBox } from './SearchBox';
import { Unread } from './Unread';
import { WhenLoaded } from './WhenLoaded';

/** The routes that take `search`, `offset` and `limit`. */
export type PagedRoute = {
  [Id in RouteId]: Reply<Id> extends ItemPage<unknown> ? Id : never;
}[RouteId];

export interface PagedListProps<Id extends PagedRoute> {
  label: string;
  route: Id;
  input: NoInfer<RouteInput<Id>>;
  pageSize?: number;
  /** More of the query, which `controls` set. Empty values are left out. */
  filter?: Partial<RouteTypes<Id>['query']>;
  /** Drawn beside the search. */
  controls?(page: Reply<Id>): ReactNode;
  /** Shown in place of the list while it has nothing at all. */
  empty: ReactNode;
  children(page: Reply<Id>): ReactNode;
}

/** A live list that the backend searches and pages. */
export function PagedList<Id extends PagedRoute>(props: PagedListProps<Id>) {
  return <Pages key={JSON.stringify([props.route, props.input])} {...props} />;
}

function Pages<Id extends PagedRoute>({
  route,
  input,
  empty,
  label,
  pageSize = 25,
  filter = {},
  controls,
  children,
}: PagedListProps<Id>) {
  const [{ search, page }, setWanted] = useState({ search: '', page: 0 });

  const narrowing = Object.entries(filter).filter(([, value]) => value);
  const narrowedBy = JSON.stringify(narrowing);
  useEffect(() => setWanted(last => ({ ...last, page: 0 })), [narrowedBy]);

  const query = {
    ...(input as { query?: object }).query,
    ...Object.fromEntries(narrowing),
    search,
    offset: page * pageSize,
    limit: pageSize,
  };
  const { value, error, reload } = useQuery(route, { ...input, query });

  // The last page stays while the next one loads, so that the focus does too.
  const [last, setLast] = useState<{
    reply: Reply<Id>;
    total: number;
    search: string;
    isWhole: boolean;
  }>();
  if (value && value !== last?.reply) {
    const { total } = value as ItemPage<unknown>;
    setLast({
      reply: value,
      total,
      search,
      isWhole: !search && narrowing.length === 0,
    });
    const within = pageWithin(page, total, pageSize);
    if (within < page) setWanted({ search, page: within });
  }

  return (
    <WhenLoaded
      loaded={{ value: error && !value ? undefined : last, error, reload }}
    >
      {shown => (
        <>
          <Unread lines={(shown.reply as { unread?: string[] }).unread} />
          {shown.total === 0 && shown.isWhole ? (
            empty
          ) : (
            <Paper>
              <FlexRow p={2} pb={1} gridGap={16}>
                <SearchBox
                  of={label}
                  value={search}
                  onChange={words => setWanted({ search: words, page: 0 })}
                />
                {controls?.(shown.reply)}
              </FlexRow>
              {children(shown.reply)}
              {shown.total === 0 && (
                <Box p={2} role="status">
                  <Typography>
                    Nothing matches{shown.search && ` “${shown.search}”`}.
                  </Typography>
                </Box>
              )}
              <Pager
                total={shown.total}
                {...{ page, pageSize }}
                setPage={next => setWanted({ search, page: next })}
              />
            </Paper>
          )}
        </>
      )}
    </WhenLoaded>
  );
}
