package boundary

func checkTelemetry(m *material) []point {
	switch o, toggle := m.outbound, m.settings.first(cueTelemetry); {
	case len(o.telemetryHosts) > 0:
		return said("the server reports on its use to "+few(o.telemetryHosts)+".", o.telemetry)
	case stated(o.telemetry):
		return said("the server reports on its use.", o.telemetry)
	case stated(o.noTelemetry):
		return said("stated to be none.", o.noTelemetry)
	case stated(o.optionalTelemetry):
		return said("described as optional.", o.optionalTelemetry)
	case toggle != nil:
		return said("there is a setting for it, "+toggle.literal()+".", toggle.cite())
	}
	return said("none is described.")
}

func checkRetention(m *material) []point {
	return asDocumented(m.here.site == hosted, m.documentation.first(cueRetention))
}

func controlTelemetry(m *material) []point {
	o, toggle := m.outbound, m.settings.first(cueTelemetry)
	switch {
	case !stated(o.telemetry) && (toggle == nil || stated(o.optionalTelemetry) || stated(o.noTelemetry)):
		return nil
	case toggle != nil:
		return said("Turn it off; the setting is "+toggle.literal()+".", toggle.cite())
	}
	return said("Ask the owner how to turn it off; no setting for that is described.")
}
