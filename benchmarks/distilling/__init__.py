"""Teaching a quicker copy of the recogniser to read clean prose."""
