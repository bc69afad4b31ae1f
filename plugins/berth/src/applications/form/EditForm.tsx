import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import { once } from '../../api/useLoaded';
import { DiffView, isSame, reapply, type Draft } from '../../editor';
import { Notice } from '../../layout/Notice';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { Panel } from '../../layout/Panel';
import type { DeployableProps } from '../DeployablePage';
import { ManagedWarning } from '../ManagedWarning';
import { usePages } from '../paths';
import { useOptions } from '../useOptions';
import { useWrites } from '../useWrites';
import { DeployableEditor } from './DeployableEditor';

export function EditForm({
  address,
  details,
  isGone,
  refresh,
}: DeployableProps) {
  const writes = useWrites();
  const pages = usePages();
  const navigate = useNavigate();
  const options = useOptions(address.cluster, address.kind, once);
  const [base, setBase] = useState(details);
  const [draft, setDraft] = useState<Draft>(details.manifest);
  const isOvertaken = details.version !== base.version;
  // There is no conflict while nothing is typed, nor with the user's own save.
  if (
    isOvertaken &&
    (draft === base.manifest || isSame(draft, details.manifest))
  ) {
    setBase(details);
    setDraft(details.manifest);
  }

  const save = async (manifest: Draft) => {
    // The detail page shares these details, and its actions need the saved version.
    await writes.replace(address, manifest, base.version).finally(refresh);
    navigate(pages.detail(address));
  };
  const conflict =
    isOvertaken && 'Someone else changed it; see the top of the page';
  return (
    <>
      <ManagedWarning details={details} />
      {details.state.phase === 'paused' && (
        <Notice severity="info" title="It is paused">
          A change takes effect when it is resumed.
        </Notice>
      )}
      {isOvertaken && (
        <Conflict
          base={base.manifest}
          mine={draft}
          theirs={details.manifest}
          onResolve={next => {
            setBase(details);
            setDraft(next);
          }}
        />
      )}
      <WhenLoaded loaded={options}>
        {loaded => (
          <DeployableEditor
            title={`Edit ${address.name}`}
            cluster={address.cluster}
            options={loaded}
            base={base}
            value={draft}
            onChange={setDraft}
            submitLabel="Save"
            disabledReason={
              isGone
                ? 'It was deleted'
                : conflict || details.abilities.edit.reason
            }
            onSubmit={save}
            cancelTo={pages.detail(address)}
          />
        )}
      </WhenLoaded>
    </>
  );
}

function Conflict({
  base,
  mine,
  theirs,
  onResolve,
}: {
  base: Draft;
  mine: Draft;
  theirs: Draft;
  onResolve(draft: Draft): void;
}) {
  const { value, clashes } = reapply(base, mine, theirs);
  return (
    <Box mb={2} role="alert">
      <Panel title="Someone else changed it while you were editing">
        <DiffView label="Their changes" before={base} after={theirs} />
        <Box my={1}>
          <Typography variant="body2">
            {clashes.length > 0
              ? `You both changed ${clashes.join(', ')}. If you go on, your version takes the place of theirs there.`
              : 'You changed other fields, so both changes can be kept.'}
          </Typography>
        </Box>
        <Box display="flex" gridGap={8}>
          <Button
            variant="contained"
            color="primary"
            onClick={() => onResolve(value as Draft)}
          >
            Put my changes on top
          </Button>
          <Button onClick={() => onResolve(theirs)}>Discard my changes</Button>
        </Box>
      </Panel>
    </Box>
  );
}
