import { quoted } from '../../wording';
import type { Finding } from '../Diagnosis';

/** The findings that know no more than an exit code. */
export const EXIT_TITLES = { once: 'Container failed', again: 'Crash loop' };

const MAX_LINES = 20;
const MAX_LINE = 500;

const COLOURS = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*m`, 'g');
/** The kubelet answers with this in place of a log that is gone. */
const NO_LOG = /^unable to retrieve container logs/;
const ERROR =
  /err(or)?\b|exception|fatal|panic|emerg|crit|fail|denied|refused|cannot|can't|could not|unable|missing|invalid|not (set|found|permitted)|no such|read-only/i;
/** Frames of a stack, and what a program says in passing. */
const ASIDE =
  /^\s|^[^a-z]*(warn(ing)?|info|debug|notice)\b|\b(warn(ing)?|info|debug|notice)["\]:]/i;
const PATH = /(?:^|[\s'"‘`(=])(\.?\/[\w.@+/-]*[\w/])/g;

interface Sign {
  title: string;
  /** What the line says, if it is of this kind. */
  read(line: string): string | false | undefined;
  nextStep: string;
}

/** A line often starts with the script that wrote it, so the last path is the one that it is about. */
const pathIn = (line: string) => [...line.matchAll(PATH)].at(-1)?.[1];

const SIGNS: Sign[] = [
  {
    title: 'Write to a read-only filesystem',
    read: line =>
      /read-only file ?system|\bEROFS\b/i.test(line) &&
      `It writes to ${pathIn(line) ?? 'a place'}, which is read-only`,
    nextStep:
      'Have it write under /tmp or another writable volume, or mount an emptyDir there (in an Application, with filesFrom).',
  },
  {
    title: 'Image needs root',
    read: line =>
      /\b(bind|listen)\b.*(permission denied|EACCES)|EACCES.*\b(bind|listen)\b|permission denied.*\bbind\b/i.test(
        line,
      ) && 'It needs root to listen on a port below 1024',
    nextStep: 'Have it listen on a higher port, such as 8080.',
  },
  {
    title: 'Image needs root',
    read: line =>
      /(chown|chroot|chmod|ownership|set[er]*[gu]id|setgroups|switching to|su-exec).*not permitted|(must|needs? to) (be )?(run |started )?(as |by )?root|are you root|requires? (root|superuser)/i.test(
        line,
      ) && 'The image needs root',
    nextStep:
      'Use an image that is made to run as any user. Many have an unprivileged or rootless variant.',
  },
  {
    title: 'Permission denied',
    read: line =>
      /permission denied|\bEACCES\b|AccessDeniedException/i.test(line) &&
      pathIn(line) &&
      `Its user is denied access to ${pathIn(line)}`,
    nextStep:
      'Open that path to any user in the image, or use a path under /tmp or in a volume.',
  },
  {
    title: 'Image is for another processor',
    read: line =>
      /exec format error/i.test(line) &&
      "Its program is not built for the node's processor, or is a script without a #! line",
    nextStep: "Build the image for the nodes' platform, such as linux/amd64.",
  },
  {
    title: 'Program not found',
    read(line) {
      const [, program] =
        /(?:sh|line \d+|: \d+|exec): ([^\s:]+): (?:command )?not found$/.exec(
          line,
        ) ??
        /^(?:\S*\/)?env: (?:can't execute )?['‘]?([^\s'’:]+)['’]?: No such file/.exec(
          line,
        ) ??
        [];
      return program && `The program ${program} is not in the image`;
    },
    nextStep: 'Correct the command, or add the program to the image.',
  },
  {
    title: 'Program cannot be run',
    read(line) {
      const program = /^exec (\S+): no such file or directory/.exec(line)?.[1];
      const library = /shared librar(?:y|ies):? ([^\s:]+)/.exec(line)?.[1];
      return program
        ? `The interpreter or C library of the program ${program} is not in the image`
        : library && `The library ${library} is not in the image`;
    },
    nextStep:
      'Build the program for the base image that runs it. In a script, check the #! line and the line endings.',
  },
];

/**
 * The finding, sharpened by the last lines that its container wrote. The result
 * quotes them, so it is only for those who may read them.
 */
export function withLog<F extends Finding>(finding: F, lines: string[]): F {
  if (!Object.values(EXIT_TITLES).includes(finding.title)) return finding;
  const last = lines
    .map(line => line.slice(0, MAX_LINE).replace(COLOURS, '').trimEnd())
    .filter(line => line && !NO_LOG.test(line))
    .slice(-MAX_LINES);
  const errors = last.filter(
    line => !ASIDE.test(line) && (ERROR.test(line) || signIn(line)),
  );
  const decisive = errors.at(-1) ?? last.at(-1);
  if (!decisive || finding.cause.includes(quoted(decisive))) return finding;

  const evidence = finding.evidence ?? last.join('\n');
  const sign = signIn(decisive);
  if (sign) {
    const { title, said, nextStep } = sign;
    const cause = `${finding.cause} ${said}: ${quoted(decisive)}`;
    return { ...finding, title, cause, nextStep, evidence };
  }
  // It may have carried on after this, so it is told and not blamed.
  const earlier = errors.findLast(signIn);
  return {
    ...finding,
    cause: `${finding.cause} It says ${quoted(decisive)}${earlier ? `, and before that ${quoted(earlier)}` : ''}`,
    nextStep:
      errors.length > 0
        ? 'Read the lines that lead up to this in its log, and correct what they name.'
        : finding.nextStep,
    evidence,
  };
}

function signIn(line: string) {
  for (const sign of SIGNS) {
    const said = sign.read(line);
    if (said) return { ...sign, said };
  }
  return undefined;
}
