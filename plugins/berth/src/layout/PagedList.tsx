import { useCallback, useEffect, useState, type ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import TablePagination from '@material-ui/core/TablePagination';
import TextField from '@material-ui/core/TextField';
import Typography from '@material-ui/core/Typography';
import type { ItemPage } from '@berth/plugin-berth-common';
import { useBackend } from '../api/useBackend';
import { useLoaded } from '../api/useLoaded';
import { WhenLoaded } from './WhenLoaded';

const TYPING_MS = 200;

export interface PagedListProps<Page> {
  label: string;
  /** A route that takes `search`, `offset` and `limit`. It may have a query of its own. */
  path: string;
  pageSize?: number;
  /** More of the query, which `controls` set. Empty values are left out. */
  filter?: Record<string, string>;
  /** Drawn beside the search. */
  controls?(page: Page): ReactNode;
  /** Drawn first, also when the list is empty. */
  above?(page: Page): ReactNode;
  /** Shown in place of the list while it has nothing at all. */
  empty: ReactNode;
  children(page: Page): ReactNode;
}

/** A live list that the backend searches and pages. */
export function PagedList<Page extends ItemPage<unknown>>(
  props: PagedListProps<Page>,
) {
  return <Pages key={props.path} {...props} />;
}

function Pages<Page extends ItemPage<unknown>>({
  path,
  empty,
  label,
  pageSize = 25,
  filter = {},
  controls,
  above,
  children,
}: PagedListProps<Page>) {
  const backend = useBackend();
  const [typed, setTyped] = useState('');
  const [{ search, page }, setWanted] = useState({ search: '', page: 0 });
  useEffect(() => {
    const timer = setTimeout(
      () =>
        setWanted(last =>
          last.search === typed.trim()
            ? last
            : { search: typed.trim(), page: 0 },
        ),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  const narrowing = Object.entries(filter)
    .filter(([, value]) => value)
    .map(entry => `&${new URLSearchParams([entry])}`)
    .join('');
  useEffect(() => setWanted(last => ({ ...last, page: 0 })), [narrowing]);

  const loaded = useLoaded(
    useCallback(async () => {
      const query = new URLSearchParams({
        search,
        offset: String(page * pageSize),
        limit: String(pageSize),
      });
      const reply = await backend.get<Page>(
        `${path}${path.includes('?') ? '&' : '?'}${query}${narrowing}`,
      );
      return { ...reply, search, narrowing };
    }, [backend, path, search, narrowing, page, pageSize]),
  );

  // The last page stays while the next one loads, so that the focus does too.
  const [last, setLast] = useState(loaded.value);
  if (loaded.value && loaded.value !== last) {
    setLast(loaded.value);
    const lastPage = Math.max(0, Math.ceil(loaded.value.total / pageSize) - 1);
    if (page > lastPage) setWanted({ search, page: lastPage });
  }

  return (
    <WhenLoaded loaded={loaded.error ? loaded : { value: last }}>
      {shown => (
        <>
          {above?.(shown)}
          {shown.total === 0 && !shown.search && !shown.narrowing ? (
            empty
          ) : (
            <Paper>
              <Box
                p={2}
                pb={1}
                display="flex"
                alignItems="center"
                flexWrap="wrap"
                gridGap={16}
              >
                <TextField
                  type="search"
                  size="small"
                  variant="outlined"
                  placeholder="Search"
                  value={typed}
                  onChange={event => setTyped(event.target.value)}
                  inputProps={{
                    'aria-label': `Search ${label.toLowerCase()}`,
                    maxLength: 200,
                  }}
                />
                {controls?.(shown)}
              </Box>
              {children(shown)}
              {shown.total === 0 && (
                <Box p={2} role="status">
                  <Typography>
                    Nothing matches{shown.search && ` “${shown.search}”`}.
                  </Typography>
                </Box>
              )}
              {shown.total > pageSize && (
                <TablePagination
                  component="div"
                  count={shown.total}
                  page={Math.min(page, Math.ceil(shown.total / pageSize) - 1)}
                  rowsPerPage={pageSize}
                  rowsPerPageOptions={[]}
                  onPageChange={(_event, next) =>
                    setWanted({ search, page: next })
                  }
                />
              )}
            </Paper>
          )}
        </>
      )}
    </WhenLoaded>
  );
}
