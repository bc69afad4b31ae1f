import TablePagination from '@material-ui/core/TablePagination';

export function Pager({
  total,
  page,
  pageSize,
  setPage,
}: {
  total: number;
  page: number;
  pageSize: number;
  setPage(page: number): void;
}) {
  if (total <= pageSize) return null;
  return (
    <TablePagination
      component="div"
      count={total}
      page={pageWithin(page, total, pageSize)}
      rowsPerPage={pageSize}
      rowsPerPageOptions={[]}
      onPageChange={(_event, next) => setPage(next)}
    />
  );
}

/** `page`, or the last one if the list has become shorter. */
export function pageWithin(page: number, total: number, pageSize: number) {
  return Math.max(0, Math.min(page, Math.ceil(total / pageSize) - 1));
}
