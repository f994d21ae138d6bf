"""E-mails: a heading and a body, then the files that they carry."""
