from hypothesis import HealthCheck, settings

# A slow computer is no counterexample.
settings.register_profile(
    "laws", settings.default, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("laws")
