int macho_pending;
