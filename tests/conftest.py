"""Property tests are seeded and quick. `--hypothesis-profile=deep` searches afresh, for longer."""

from hypothesis import HealthCheck, settings

PATIENT = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=30, derandomize=True, **PATIENT)
settings.register_profile("deep", max_examples=1000, derandomize=False, **PATIENT)
settings.load_profile("quick")
