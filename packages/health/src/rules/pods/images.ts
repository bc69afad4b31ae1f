import { quoted } from '../../wording';
import type { Finding } from '../Diagnosis';
import { containerEventOf, eventOf, type PatientContainer } from './Patient';

type Advice = [cause: string, nextStep: string];

const IMAGE_REASONS =
  /^(ErrImage|ImagePull|ImageInspect|InvalidImage|RegistryUnavailable|SignatureValidation)/;

export function imageFault(container: PatientContainer): Finding | undefined {
  const { spec, status } = container;
  const { reason = '', message = '' } = status.state?.waiting ?? {};
  if (!IMAGE_REASONS.test(reason)) return undefined;
  const image = spec?.image ?? status.image;
  const evidence =
    (reason === 'ImagePullBackOff' &&
      containerEventOf(container, 'Failed', 'Failed to pull')?.message) ||
    message;
  const [cause, nextStep] =
    beforePull(reason, image, message) ??
    // The image's own name may hold any word.
    inPull(evidence.replaceAll(image, ''), image, container);
  return {
    level: 'broken',
    title: 'Image cannot be pulled',
    cause,
    nextStep,
    evidence,
  };
}

function beforePull(reason: string, image: string, message: string) {
  const advice: Record<string, Advice | undefined> = {
    InvalidImageName: [
      `${image} is not a valid image name.`,
      'Correct it. A name is in lower case, with no scheme, space or unfilled variable.',
    ],
    ErrImageNeverPull: [
      `The image ${image} is not on the node, and its pull policy is Never.`,
      'Set imagePullPolicy to IfNotPresent, or have the image loaded on the nodes.',
    ],
    ImageInspectError: [
      `The node cannot inspect the image ${image}: ${quoted(message)}`,
      'Write its name in full, with the registry, and check its tag or digest. If those are right, tell the platform team.',
    ],
    SignatureValidationFailed: [
      `The node does not accept the signature of the image ${image}.`,
      'Sign the image with a key that the cluster trusts.',
    ],
  };
  return advice[reason];
}

function inPull(
  message: string,
  image: string,
  container: PatientContainer,
): Advice {
  if (
    /no match for platform|no matching manifest|no image found in/.test(message)
  )
    return [
      `The image ${image} is not built for the node's processor or operating system.`,
      "Build it for the nodes' platform as well, such as linux/amd64.",
    ];
  if (/toomanyrequests|Too Many Requests|QPS exceeded/.test(message))
    return [
      `The image ${image} is held back by a limit on the rate of pulls.`,
      'Wait, pull with an account, or use a mirror.',
    ];
  if (
    /unauthori[sz]ed|authoriz|denied|Forbidden|no basic auth/i.test(message)
  ) {
    const lacking = eventOf(container, 'FailedToRetrieveImagePullSecret');
    const secrets = /\(([^)]+)\)/.exec(lacking?.message ?? '')?.[1];
    return secrets
      ? [
          `The registry refuses the image ${image}, and the pull secret ${secrets} does not exist.`,
          'Create the pull secret, or correct its name.',
        ]
      : [
          `The registry refuses the image ${image}: it is private, or there is no such repository.`,
          'Check the name, and give the pod a pull secret that may read it.',
        ];
  }
  if (/x509|tls:|HTTP response to HTTPS/.test(message))
    return [
      `The node does not trust the registry of the image ${image}.`,
      "Have the registry's certificate corrected, or trusted by the nodes.",
    ];
  if (
    /dial tcp|no such host|timeout|deadline exceeded|connection re/.test(
      message,
    )
  )
    return [
      `The node cannot reach the registry of the image ${image}.`,
      "Check the registry's name and port, and whether the cluster may reach it.",
    ];
  if (/not found|NotFound|manifest unknown|name unknown/.test(message))
    return [
      `The image ${image} does not exist in its registry.`,
      'Correct its name or tag, or push it.',
    ];
  return [
    `The node cannot get the image ${image} for the container ${container.status.name}.`,
    'Check that the name and tag exist, and that the pod has a pull secret if the registry is private.',
  ];
}
