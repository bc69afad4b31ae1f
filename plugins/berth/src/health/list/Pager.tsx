import TablePagination from '@material-ui/core/TablePagination';
import type { HealthPages } from './useHealthPages';

export function Pager({ total, page, pageSize, setPage }: HealthPages) {
  if (total <= pageSize) return null;
  return (
    <TablePagination
      component="div"
      count={total}
      page={page}
      rowsPerPage={pageSize}
      rowsPerPageOptions={[]}
      onPageChange={(_event, next) => setPage(next)}
    />
  );
}
