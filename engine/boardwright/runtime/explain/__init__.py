"""Why a pick is not on offer."""
