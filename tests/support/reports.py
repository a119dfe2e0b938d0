"""Three invented reports of one invented event."""

REPORTS = [
    "Gov. Maren Voss vetoed the harbor dredging bill on Tuesday, citing its cost to taxpayers.\n"
    "“We cannot pour another dollar into that muddy channel,” Voss said.\n"
    "The measure passed the state Senate by 31 votes to 18 last month.\n"
    "Fox News has learned that her brother owns a rival ferry company.\n"
    "Illegal dumping has plagued the waterfront for a decade.",
    "Governor Maren Voss on Tuesday vetoed a bill for dredging the harbor, saying taxpayers could not bear the cost.\n"
    "The state Senate passed the measure last month, 31 votes to 18.\n"
    "“We cannot pour another dollar into that muddy channel,” Ms. Voss told reporters.\n"
    "“Shipping firms will simply sail elsewhere,” said Ivo Brandt, a spokesman for dockworkers.\n"
    "Economists expect freight volumes to shrink next winter.",
    "Maren Voss, the governor, vetoed the harbor dredging bill Tuesday over its cost to taxpayers.\n"
    "“We cannot pour another dollar into that muddy channel,” she said.\n"
    "Environmental groups cheered, because oyster beds lie nearby.\n"
    "Her office declined to answer questions from HuffPost.",
]
