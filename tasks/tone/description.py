"""Names the tone model and its error, for reports and datasheets. benchmarks/tone_quality.py gives the figures."""

TONE_MODEL = (
    "Triptych's tone model, which is e5-small-v2 (Wang et al. 2022) fitted to NewsMTSC (Hamborg and Donnay 2021) with "
    "all names hidden. On 343 sentences that it was not fitted to, its tone differs from the annotators' in 17% "
    "(macro F1 80.9)"
)
