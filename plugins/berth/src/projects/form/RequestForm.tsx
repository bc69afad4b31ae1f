import { useMemo, useState } from 'react';
import type {
  ProjectDetails,
  ProjectManifest,
  ProjectOptions,
  ProjectRequest,
  ProjectRequestInput,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { ONCE, useQuery } from '../../api/useQuery';
import { useSelfService } from '../../api/useSelfService';
import {
  getAt,
  ResourceForm,
  textAt,
  useEdit,
  withoutServerFields,
  type Draft,
} from '../../editor';
import { Columns } from '../../layout/Columns';
import { Notice } from '../../layout/Notice';
import { Panel } from '../../layout/Panel';
import { NoteBox, TextBox } from '../../layout/TextBox';
import { TickBox } from '../../layout/TickBox';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { capabilitiesLost, Losses } from '../Losses';
import { usePages } from '../paths';
import { noteOf } from '../request/wording';
import { useSendRequest } from '../useSendRequest';
import { blankProject, NAME, reapplyProject, withOwnersAccess } from './draft';
import { FormFactsContext, type PlainSecret } from './FormFacts';
import { formOf } from './formOf';
import { faultsIn, Preview } from './Preview';
import { withoutKeyPaths } from './SecretsField';

export interface RequestFormProps {
  cluster: string;
  /** The project to change, as it is now. Without it, the form asks for a new one. */
  project?: ProjectDetails;
  /** The request to send again. */
  earlier?: ProjectRequest;
}

export function RequestForm(props: RequestFormProps) {
  // What was typed stays while the options of another cluster load.
  const loaded = useQuery(
    'getProjectOptions',
    { cluster: props.cluster },
    { ...ONCE, keepLast: true },
  );
  return (
    <WhenLoaded loaded={loaded}>
      {options => <Form {...props} options={options} />}
    </WhenLoaded>
  );
}

function Form({
  cluster,
  project,
  earlier,
  options,
}: RequestFormProps & { options: ProjectOptions }) {
  const pages = usePages();

  const requests = useSendRequest(cluster, earlier?.id);
  const [secrets, setSecrets] = useState<PlainSecret[]>([]);
  const [wasRefused, setRefused] = useState(false);
  const [typed, setTyped] = useState<Draft>({});
  const [note, setNote] = useState(noteOf(earlier));
  const [ticked, setTicked] = useState<string[]>([]);
  const others = useSelfService().filter(
    other => other !== cluster && !project && !earlier,
  );
  const alsoOn = others.filter(other => ticked.includes(other));
  const git = useQuery('getDestination', { cluster }, ONCE).value?.git;

  const name = project?.name;
  const owner = project?.owner;
  const form = useMemo(
    () => formOf(options, !name, owner),
    [options, name, owner],
  );
  const inputOf = (draft: Draft, basedOn?: string): ProjectRequestInput => ({
    action: name ? 'change' : 'create',
    project: name,
    basedOn,
    manifest: withoutServerFields(draft) as object as ProjectManifest,
    secrets,
    alsoOn,
  });
  const ability =
    earlier?.abilities.resend ?? project?.change ?? options.request;
  const edit = useEdit({
    stored: {
      manifest: { ...(project?.manifest ?? blankProject(options)) } as Draft,
      version: project?.version,
    },
    start: earlier?.after && {
      draft: { ...earlier.after },
      base: earlier.before && {
        manifest: { ...earlier.before },
        version: earlier.basedOn,
      },
    },
    merge: reapplyProject,
    hasOtherInput: secrets.length > 0 || note !== noteOf(earlier),
    survivesQuery: true,
    isPreviewable: draft => Boolean(getAt(draft, NAME)) && ability.allowed,
    previewInputs: [cluster, secrets, alsoOn],
    preview: (draft, version) => requests.preview(inputOf(draft, version)),
    save: submit,
    onSaved: requests.show,
  });
  const { base, draft, preview } = edit;
  const { findings } = faultsIn(preview);
  const { confirm = [], removes = [] } = preview.value ?? {};
  const capabilities = capabilitiesLost(
    project?.manifest,
    getAt(draft, ['spec', 'capabilities']),
  );
  const unconfirmed = confirm.find(
    each => textAt(typed, [each])?.trim() !== each,
  );

  function submit(value: Draft, version?: string): Promise<ProjectRequest> {
    return requests
      .send({
        ...inputOf(value, version),
        confirm,
        note,
      })
      .catch(error => {
        setRefused(true);
        throw withoutKeyPaths(error);
      });
  }
  const back = name ? pages.project(cluster, name) : pages.list(cluster);

  const editor = (
    <ResourceForm
      edit={edit}
      {...form}
      namespaced={false}
      onChange={next =>
        edit.setDraft(name ? next : withOwnersAccess(draft, next))
      }
      findings={findings.filter(
        ({ field }) => field && !field.startsWith('secrets'),
      )}
      alsoSent={{ secrets, note, alsoOn }}
      submitLabel="Send request"
      disabledReason={
        ability.reason ??
        (unconfirmed && `Confirm the deletion of ${unconfirmed} first`)
      }
      cancelTo={earlier ? pages.request(cluster, earlier.id) : back}
    >
      {name && removes.length + capabilities.length > 0 && (
        <Notice
          severity="warning"
          title="This will be deleted, and cannot be brought back"
        >
          <Losses
            cluster={cluster}
            project={name}
            namespaces={removes}
            capabilities={capabilities}
          />
        </Notice>
      )}
      <Box display="grid" gridGap={16} mt={3}>
        {confirm.map(each => (
          <TextBox
            key={each}
            label={`Type ${each} to confirm`}
            value={textAt(typed, [each]) ?? ''}
            onChange={text => setTyped({ ...typed, [each]: text })}
          />
        ))}
        {others.map(other => (
          <TickBox
            key={other}
            label={`Also on the cluster ${other}`}
            checked={alsoOn.includes(other)}
            onChange={checked =>
              setTicked(
                checked
                  ? [...ticked, other]
                  : ticked.filter(each => each !== other),
              )
            }
          />
        ))}
        <NoteBox
          label="Note for the approver"
          value={note}
          onChange={setNote}
        />
      </Box>
    </ResourceForm>
  );
  return (
    <FormFactsContext.Provider
      value={{
        options,
        secrets,
        setSecrets,
        findings,
        wasRefused,
      }}
    >
      {git && (
        <Notice severity="info" title="Projects are kept in Git">
          Approval opens a pull request, and the request ends once that is
          merged and synced.
        </Notice>
      )}
      {!git && project?.managedBy && (
        <Notice
          severity="info"
          title={`${project.managedBy} manages this project`}
        >
          Approval will give you YAML to commit. Berth will not write to the
          project, and takes no other request for it until the cluster has this
          one.
        </Notice>
      )}
      <Columns
        main={
          <Panel title={name ? 'Request a change' : 'Request a project'}>
            {editor}
          </Panel>
        }
        side={
          <Preview
            preview={preview}
            before={project && base.manifest}
            after={withoutServerFields(draft)}
          />
        }
      />
    </FormFactsContext.Provider>
  );
}
