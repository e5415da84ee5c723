int loader_pending;
