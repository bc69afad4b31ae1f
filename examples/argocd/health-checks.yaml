# Merge these keys into Argo CD's own argocd-cm. One script serves the five kinds.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  resource.customizations.health.skiperator.kartverket.no_Application: &health |
    local status = obj.status or {}
    local ready = nil
    for _, condition in ipairs(status.conditions or {}) do
      if condition.type == "Paused" then
        return { status = "Suspended", message = condition.message }
      elseif condition.type == "Ready" then
        ready = condition
      end
    end
    if ready == nil or ready.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "Waiting to be applied" }
    elseif ready.reason == "StandardRoutingNotReady" then
      return { status = "Progressing", message = ready.message }
    elseif ready.status == "False" then
      return { status = "Degraded", message = ready.message }
    elseif status.rollout ~= nil and status.rollout.health == "Degraded" then
      return { status = "Degraded", message = status.rollout.message }
    elseif status.health ~= nil then
      return { status = status.health.state, message = status.health.reason or "" }
    elseif status.rollout ~= nil then
      return { status = status.rollout.health, message = status.rollout.message }
    end
    return { status = "Healthy", message = ready.message }
  resource.customizations.health.skiperator.kartverket.no_SKIPJob: *health
  resource.customizations.health.skiperator.kartverket.no_Routing: *health
  resource.customizations.health.cpet.belastingdienst.nl_Paas: *health
  resource.customizations.health.application.giantswarm.io_App: *health
