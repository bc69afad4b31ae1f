import { ConflictError } from '@backstage/errors';
import type { Promotion } from '@berth/plugin-berth-common';
import type {
  KindDelivery,
  NotePromotion,
} from '../../platform/clusters/contributions';
import {
  destinationOf,
  shownPartOf,
} from '../../platform/editing/destinationOf';
import {
  differences,
  firstOf,
  inWords,
} from '../../platform/editing/differences';
import { Staging } from '../../platform/editing/Staging';
import type { VisitTo } from '../../platform/http/Visit';
import { translate } from '../../platform/http/translateErrors';
import { proposeStaged } from '../pull-requests/proposeStaged';
import type { PullServices } from '../pull-requests/pullRoutes';
import { summaryOf } from '../pull-requests/StoredPull';
import { planPromotion, type PromotionPlan } from './planPromotion';
import type { StageServices } from './readStages';

export interface PromotionServices extends StageServices, PullServices {
  deliveries: KindDelivery[];
  notePromotion: NotePromotion;
}

/** A promotion is an edit of the next environment, by the kind's own rules. A dry run tells a refusal beside the rest. */
export async function promote(
  visit: VisitTo<'promote'>,
  services: PromotionServices,
): Promise<Promotion> {
  const { body, dryRun } = visit;
  const plan = await planPromotion(visit, services);
  const {
    from,
    to,
    source,
    target,
    stored,
    after,
    promotion,
    changes,
    version,
  } = plan;
  if (body.version && body.version !== version)
    throw new ConflictError(
      'The source or the target has changed since the preview; look at it again',
    );
  const checked = await promotion
    .check(target.asking({ dryRun: true }), after, stored)
    .catch(error => {
      if (!dryRun) throw error;
      return { refusal: translate(error).message, obstacles: [], warnings: [] };
    });
  const { state, summary } = source.item;
  const git = destinationOf(to.cluster.settings, to.namespace);
  const reply = {
    ...checked,
    ...{ changes, version },
    to: to.environment,
    cluster: to.cluster.name,
    object: plan.object,
    before: plan.before && { ...plan.before },
    after: { ...after },
    sourceVersion: plan.sourceVersion,
    differences: plan.differences,
    pinDigest: plan.pinDigest,
    git: git && shownPartOf(git),
    warnings: [
      ...(state === 'healthy'
        ? []
        : [`It is not healthy in ${from.environment}: ${summary}`]),
      ...checked.warnings,
    ],
  };
  Object.assign(visit.auditMeta, { to: to.environment });
  if (dryRun || !changes) return reply;
  if (checked.obstacles.length > 0 && !body.anyway)
    throw new ConflictError(
      `It would not run in ${to.environment}: ${checked.obstacles.join('. ')}. Mend that, or promote it anyway`,
    );

  if (!git || body.direct) {
    await promotion.write(target, after, stored);
    for (const note of notesOf(plan, 'Promoted'))
      await services.notePromotion(...note);
    return reply;
  }
  const staged = target.asking({ staging: new Staging() });
  await promotion.write(staged, after, stored);
  const started = new Date().toISOString();
  const pull = await proposeStaged(staged, {
    ...services,
    ...services.git!,
    notes: notesOf(plan, 'Promoted'),
  });
  // A repeated call adds no step.
  for (const note of pull.steps.at(-1)!.at >= started
    ? notesOf(plan, 'Promotion proposed')
    : [])
    await services.notePromotion(...note);
  visit.auditMeta.pullRequest = pull.url;
  return { ...reply, pullRequest: summaryOf(pull) };
}

/** Whoever reads one end need not be a reader of the other, so the source's tells only the version. */
function notesOf(
  plan: PromotionPlan,
  verb: string,
): Parameters<NotePromotion>[] {
  const { from, to, source, object, target, before, after, promotion } = plan;
  const { type: objectType } = source.item;
  const user = target.caller.namesIn(to.cluster).user;
  const version = [`${after.spec[promotion.versionField]}`];
  const changes = before
    ? firstOf(inWords(differences(before.spec, after.spec)))
    : version;
  return [
    [
      from.cluster.name,
      {
        object: source.item.object,
        objectType,
        user,
        summary: `${verb} to ${to.environment}`,
        changes: version,
      },
    ],
    [
      to.cluster.name,
      {
        object,
        objectType,
        user,
        summary: `${verb} from ${from.environment}`,
        changes,
      },
    ],
  ];
}
