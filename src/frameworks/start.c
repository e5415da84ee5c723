// The frameworks' initializers. This is the only file that knows them all.
#include "frameworks/core_foundation/base.h"
#include "frameworks/foundation/foundation.h"

void core_foundation_start() {
    static bool is_started;
    if (is_started)
        return;
    is_started = true;
    cf_base_start();
    cf_strings_start();
    cf_arrays_start();
    cf_dictionaries_start();
    cf_data_start();
    cf_numbers_start();
    cf_times_start();
    cf_date_formatters_start();
    cf_locales_start();
    cf_errors_start();
    cf_urls_start();
    cf_run_loops_start();
    builtin_classes_add(foundation_define_classes);
}

void core_services_start() {
    core_foundation_start();
    fs_events_start();
}

void security_start() {
    core_foundation_start();
    sec_objects_start();
}
