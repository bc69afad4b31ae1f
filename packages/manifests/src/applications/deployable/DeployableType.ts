import type { Finding, Metadata, Resource } from '../../core/Manifest';
import type { KindDefinition } from '../../core/schema/KindDefinition';
import type { GuardedValue } from '../guardrails/guardedValues';
import type { Kind } from '../../core/kinds';
import type { RenderContext } from '../site/RenderContext';
import type { Site } from '../site/siteOf';
import type { ConfigReference } from '../workload/configReferences';
import type { Plan } from '../workload/Plan';
import type { WriteBack } from '../workload/writeBack';

/** A kind that a team deploys. The controller, the webhook, the preview, the command and the pages all ask this. */
export interface DeployableTypeOf<R extends Resource<unknown>>
  extends KindDefinition, Kind<R> {
  kind: R['kind'];
  labelsOf(resource: { metadata: Metadata }): Record<string, string>;
  /** Every kind that `plan` can return. The controller's role is made from this. */
  makes: Kind[];
  /** Every rule that a resource of the right shape breaks by itself. */
  validate(resource: R): Finding[];
  /** What a valid resource names and the cluster lacks. With any, it has no plan. */
  missing?(resource: R, context: RenderContext): Finding[];
  plan(resource: R, context: RenderContext): Plan;
  /** The defaults that its controller stores in the resource. */
  writeBack?(
    resource: R,
    namespaceLabels: Record<string, string>,
    site?: Pick<Site, 'asSkiperator'>,
  ): WriteBack;
  /** The ConfigMaps and Secrets that its pods need. */
  uses?(spec: R['spec']): ConfigReference[];
  /** What a guardrail can limit. */
  guarded(spec: R['spec']): GuardedValue[];
  /** For its row in a list. */
  summary(spec: R['spec']): {
    image?: string;
    schedule?: string;
    hosts?: string[];
  };
  form: {
    title: string;
    /** One line in the Create menu. */
    about: string;
    /** The fields of `spec` that the form opens with. */
    first: string[];
    /** The spec that a new one starts from. */
    blank: object;
    /** Valid values for required fields that are still blank, so that the others can be checked meanwhile. */
    fillers: object;
  };
}
