import { counted } from '@berth/health';
import type { HealthItem } from '@berth/plugin-berth-common';
import { makeStyles } from '@material-ui/core/styles';
import { HealthMark } from '../health/HealthMark';
import { ItemLink } from '../health/ItemLink';
import { keyOfItem, kindOf } from '../health/list/wording';
import { FlexRow } from '../layout/FlexRow';
import { Health } from '../layout/Health';
import { Muted, Prose, Subheading } from '../layout/Prose';

const useStyles = makeStyles(theme => ({
  list: {
    margin: 0,
    padding: 0,
    listStyle: 'none',
    overflowWrap: 'anywhere',
    '& > li': {
      padding: theme.spacing(1.5, 0),
      borderTop: `1px solid ${theme.palette.divider}`,
    },
  },
}));

/** Each thing with its worst problem. The others are on its page. */
export function AttentionList({ items }: { items: HealthItem[] }) {
  const classes = useStyles();

  if (items.length === 0) return null;
  return (
    <ul className={classes.list}>
      {items.map(item => {
        const { cluster, object, problems } = item;
        const [worst, ...others] = problems;

        return (
          <li key={keyOfItem(item)}>
            <FlexRow alignItems="baseline" gridGap="0 8px">
              <Subheading>
                <ItemLink {...item} />
              </Subheading>
              <Muted>
                {kindOf(item)}
                {object.namespace && ` in ${object.namespace}`} on {cluster}
                {others.length > 0 &&
                  `, with ${counted(others.length, 'more problem')}`}
              </Muted>
            </FlexRow>
            {worst ? (
              <>
                <Health
                  level={worst.level}
                  text={worst.title}
                  detail={worst.cause}
                />
                <Prose>
                  <strong>Next step:</strong> {worst.nextStep}
                </Prose>
              </>
            ) : (
              <HealthMark {...item} />
            )}
          </li>
        );
      })}
    </ul>
  );
}
