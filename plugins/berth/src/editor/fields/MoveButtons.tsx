import IconButton from '@material-ui/core/IconButton';
import ArrowDownwardIcon from '@material-ui/icons/ArrowDownward';
import ArrowUpwardIcon from '@material-ui/icons/ArrowUpward';

/** For the item at `at` of a list whose order matters. */
export function MoveButtons<Item>({
  name,
  items,
  at,
  onChange,
}: {
  name: string;
  items: Item[];
  at: number;
  onChange(moved: Item[]): void;
}) {
  const button = (way: string, to: number, Icon: typeof ArrowUpwardIcon) => (
    <IconButton
      size="small"
      title={`Move ${name} ${way}`}
      disabled={to < 0 || to >= items.length}
      onClick={() => onChange(items.with(at, items[to]).with(to, items[at]))}
    >
      <Icon fontSize="small" />
    </IconButton>
  );
  return (
    <>
      {button('up', at - 1, ArrowUpwardIcon)}
      {button('down', at + 1, ArrowDownwardIcon)}
    </>
  );
}
