import { metrics } from '@opentelemetry/api';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { MeterProvider } from '@opentelemetry/sdk-metrics';

/** Serves `/metrics` on `OTEL_EXPORTER_PROMETHEUS_HOST` and `_PORT`: by default 127.0.0.1:9464. */
export async function serveMetrics(): Promise<void> {
  const exporter = new PrometheusExporter({
    host: process.env.OTEL_EXPORTER_PROMETHEUS_HOST || '127.0.0.1',
    port: Number(process.env.OTEL_EXPORTER_PROMETHEUS_PORT || 9464),
    preventServerStart: true,
  });
  const resource = resourceFromAttributes({ 'service.name': 'berth' });
  metrics.setGlobalMeterProvider(
    new MeterProvider({ resource, readers: [exporter] }),
  );
  await exporter.startServer();
}
