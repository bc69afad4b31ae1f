# Prometheus rules. docs/operating.md has the runbook of each.
groups:
  - name: berth
    rules:
      - alert: BerthDown
        expr: absent(target_info{service_name="berth"}) and absent(berth_cache_failing)
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No Berth backend reports metrics.
      - alert: BerthNoLeader
        expr: max by (cluster) (berth_leader) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No replica reconciles cluster {{ $labels.cluster }}.
      - alert: BerthCacheStale
        expr: max by (cluster, kind) (berth_cache_failing) == 1 or max by (cluster, kind) (berth_cache_age_seconds) > 120
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Berth cannot follow {{ $labels.kind }} in cluster {{ $labels.cluster }}.
      - alert: BerthReconcileErrors
        expr: sum by (cluster, controller) (rate(berth_reconcile_errors_total{terminal="false"}[5m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Passes of {{ $labels.controller }} keep failing in cluster {{ $labels.cluster }}.
      - alert: BerthQueueBacklog
        expr: max by (cluster, controller) (berth_queue_depth) > 100
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.controller }} is behind in cluster {{ $labels.cluster }}.'
      - alert: BerthGeneratorFailing
        expr: sum(rate(opr_paas_plugin_generator_requests_total{code!="200"}[10m])) > 0
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: Argo CD gets errors from the generator, so its ApplicationSets are not updated.
