import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { messageOf } from '@berth/kube';
import type { PageLinks } from '@berth/plugin-berth-common';
import type { StoredRequest } from './StoredRequest';

const NEWS: Partial<Record<StoredRequest['state'], string>> = {
  pending: 'waits for your decision',
  applied: 'is approved and applied',
  commit: 'is approved, and must be committed to Git',
  declined: 'was declined',
  conflict: 'ended in a conflict',
  failed: 'has failed',
};

/** Tells approvers of a new request, and the requester of its outcome. */
export class Notifier {
  constructor(
    private readonly notifications: NotificationService,
    private readonly logger: LoggerService,
    private readonly links: PageLinks,
  ) {}

  /** A request never waits for this, and does not fail with it. */
  announce(request: StoredRequest, approvers: string[]): void {
    const { id, cluster, project, action, state, requester } = request;
    const news =
      state === 'commit' && request.pullRequestId
        ? 'is approved, and waits in a pull request'
        : NEWS[state];
    if (!news) return;
    this.notifications
      .send({
        recipients:
          state === 'pending'
            ? {
                type: 'entity',
                entityRef: approvers,
                excludeEntityRef: requester,
              }
            : { type: 'entity', entityRef: requester },
        payload: {
          title: `The request to ${action} the project ${project} ${news}`,
          // Descriptions are drawn as Markdown, so people's notes stay on the request's page.
          description: `On the cluster ${cluster}.`,
          link: this.links.projectRequest(cluster, id),
          topic: 'Project requests',
          scope: `berth-project-request-${id}`,
        },
      })
      .catch(error => {
        const message = `Cannot send a notification: ${messageOf(error)}`;
        // The service tells only in these words that the portal has no such plugin.
        if (message.endsWith('status 404')) this.logger.debug(message);
        else this.logger.warn(message);
      });
  }
}
