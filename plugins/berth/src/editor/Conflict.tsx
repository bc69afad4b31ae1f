import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import { MainButton } from '../layout/ButtonLooks';
import { Panel } from '../layout/Panel';
import { Prose } from '../layout/Prose';
import { DiffView } from './DiffView';
import { isSame } from './model/values';

export function Conflict({
  base,
  theirs,
  clashes,
  isChanged,
  isUnreadable,
  onMerge,
  onDiscard,
}: {
  base: object | string;
  theirs: object | string;
  clashes: string[];
  isChanged: boolean;
  /** Input that is not in the draft was typed over the old version, and would undo their change. */
  isUnreadable: boolean;
  onMerge(): void;
  onDiscard(): void;
}) {
  const advice =
    (isUnreadable &&
      'What you typed is kept, and cannot be read yet. Correct it first.') ||
    (clashes.length > 0 &&
      `You both changed ${clashes.join(', ')}. If you go on, your version takes the place of theirs there.`) ||
    (isChanged && 'You changed other fields, so both changes can be kept.');
  return (
    <Box mb={2} role="alert">
      <Panel title="Someone else changed it while you were editing">
        {isSame(base, theirs) ? (
          <Prose>Their change is to something that is not shown here.</Prose>
        ) : (
          <DiffView label="Their changes" before={base} after={theirs} />
        )}
        <Box my={1}>
          <Prose>{advice}</Prose>
        </Box>
        <Box display="flex" flexWrap="wrap" gridGap={8}>
          <MainButton disabled={isUnreadable} onClick={onMerge}>
            {advice ? 'Put my changes on top' : 'Go on with their version'}
          </MainButton>
          {advice && <Button onClick={onDiscard}>Discard my changes</Button>}
        </Box>
      </Panel>
    </Box>
  );
}
