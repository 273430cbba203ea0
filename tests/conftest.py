from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

collect_ignore_glob = ["campaigns/*.lfl"]  # claims for a campaign to rewrite, some of them false
