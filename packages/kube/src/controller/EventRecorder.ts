import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { KubeClient } from '../client/KubeClient';
import { messageOf, type Logger } from '../Logger';
import { describeRef, refOf } from '../objects/identity';
import type { Live } from '../objects/types';

export interface EventReport {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
}

const REPEAT_AFTER_MS = 10 * 60_000;
const REMEMBERED = 4_096;
const MAX_MESSAGE = 1_024;

/** Writes core `v1` Events. A failure to do so is logged, and fails nothing else. */
export class EventRecorder {
  private readonly sent = new LRUCache<string, true>({
    max: REMEMBERED,
    ttl: REPEAT_AFTER_MS,
  });

  constructor(
    private readonly client: KubeClient,
    private readonly component: string,
    private readonly logger: Logger,
  ) {}

  /** The same event for one generation of a resource is written once in ten minutes, however often a pass is retried. */
  async record(resource: Live, event: EventReport): Promise<void> {
    const { name, namespace = 'default', uid, generation } = resource.metadata;
    const message = event.message.slice(0, MAX_MESSAGE).toWellFormed();
    const key = `${uid} ${generation} ${event.reason} ${message}`;
    if (this.sent.has(key)) return;
    this.sent.set(key, true);
    const now = new Date().toISOString();
    try {
      await this.client.create({
        apiVersion: 'v1',
        kind: 'Event',
        metadata: {
          name: `${name.slice(0, 200).replace(/[.-]+$/, '')}.${randomBytes(8).toString('hex')}`,
          namespace,
        },
        involvedObject: { ...refOf(resource), uid },
        source: { component: this.component },
        ...event,
        message,
        count: 1,
        firstTimestamp: now,
        lastTimestamp: now,
      });
    } catch (error) {
      this.logger.warn(
        `${describeRef(refOf(resource))}: cannot record an event: ${messageOf(error)}`,
      );
    }
  }
}
