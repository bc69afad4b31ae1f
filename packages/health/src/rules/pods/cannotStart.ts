import { quoted } from '../../wording';
import type { Finding, Words } from '../Diagnosis';
import { imageFault } from './images';
import { missingConfig } from './missingConfig';
import type { PatientContainer } from './Patient';

const SETUP_REASONS =
  /^(CreateContainer(Config)?|RunContainer|Pre(Create|Start)Hook)Error$/;
const START_REASONS: unknown[] = ['StartError', 'ContainerCannotRun'];

/** A container whose program has never run. */
export function cannotStart(container: PatientContainer): Finding | undefined {
  const message = refusalOf(container);
  if (message === undefined) return imageFault(container);
  return (
    missingConfig(message, container) ?? {
      level: 'broken',
      ...explain(message, container),
      evidence: message,
    }
  );
}

/** Between the runtime's attempts, the container only says that it backs off. */
function refusalOf({ status: { state = {}, lastState } }: PatientContainer) {
  const { reason = '', message = '' } = state.waiting ?? {};
  const end =
    state.terminated ??
    (reason === 'CrashLoopBackOff' ? lastState?.terminated : undefined);
  if (START_REASONS.includes(end?.reason)) return end?.message ?? '';
  return SETUP_REASONS.test(reason) ? message : undefined;
}

function explain(message: string, { spec, status }: PatientContainer): Words {
  const image = spec?.image ?? status.image;
  const program =
    /exec: \\?"([^"\\]+)/.exec(message)?.[1] ??
    /executable file [`']([^`']+)/.exec(message)?.[1];
  if (program)
    return /permission denied|is a directory/.test(message)
      ? {
          title: 'Program cannot be run',
          cause: `The program ${program} of the container ${status.name} is not executable for its user.`,
          nextStep:
            'Make it executable for everyone in the image, or correct the command.',
        }
      : {
          title: 'Program not found',
          cause: `The program ${program} is not in the image ${image}.`,
          nextStep: program.includes(' ')
            ? 'Give the program and each of its arguments as an item of its own in the command.'
            : 'Correct the command, or add the program to the image.',
        };
  const user = /non-numeric user \(([^)]*)\)/.exec(message)?.[1];
  if (user || /will run as root|breaks non-root policy/.test(message))
    return {
      title: 'Image needs root',
      cause: user
        ? `The image ${image} runs as ${user}, a name, so the node cannot tell that it is not root, as runAsNonRoot demands.`
        : `The image ${image} would run as root, which runAsNonRoot forbids.`,
      nextStep:
        'Set runAsUser to a number other than 0, or give the image such a USER.',
    };
  const title = 'Container cannot start';
  if (/no command specified/i.test(message))
    return {
      title,
      cause: `Neither the image ${image} nor the container ${status.name} has a command.`,
      nextStep: 'Set a command, or give the image an ENTRYPOINT.',
    };
  if (/OOM-killed|memory limit too low/.test(message))
    return {
      title: 'Out of memory',
      cause: `The container ${status.name} cannot start within its memory limit of ${spec?.resources?.limits?.memory}.`,
      nextStep: 'Raise the limit, and check its unit: Mi, not m.',
    };
  const target = /to rootfs at \\?"([^"\\]+)/.exec(message)?.[1];
  if (target)
    return {
      title,
      cause: `A volume cannot be mounted at ${target} in the container ${status.name}.`,
      nextStep:
        'Check that a file is mounted on a file and a folder on a folder, that its subPath exists, and that the path is not within a read-only volume.',
    };
  return {
    title,
    // The runtimes wrap the reason in a long chain of their own steps.
    cause: `The node cannot set up the container ${status.name}: ${quoted(message.replace(/^.*(container process|container init): /s, ''))}`,
    nextStep: 'Correct its command, mounts or security context.',
  };
}
