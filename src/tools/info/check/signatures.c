// Code signatures, which a Mac enforces and mydyld does not.
#include "loader/walk.h"
#include "macho/signature.h"
#include "tools/info/check/findings.h"

#include <errno.h>
#include <sys/mman.h>

static const char sign_it[] = "sign it after its last edit, with rcodesign sign FILE, or on a Mac "
                              "codesign -f -s - FILE; the linker signs with -adhoc_codesign";
static const char share_a_team[] =
    "sign both with one certificate, or give the program the entitlement "
    "com.apple.security.cs.disable-library-validation";

static struct bytes signature_of(const struct image *image) {
    return macho_table(&image->macho, MACHO_SIGNATURE);
}

// The hashes are of the file, which differs from the image wherever segments are padded.
static bool verify_pages(const struct image *image, struct macho_error *error) {
    struct image_file file;
    int problem = image_file_open(&file, image->path);
    must(!problem || fail("%s: %s", image->path, describe_open_error(problem)));
    bool valid = image_file_identify(&file, error) && image_file_parse(&file, error);
    size_t size = file.identity.size;
    uint8_t *bytes = valid ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.fd, 0) : nullptr;
    if (bytes == MAP_FAILED) {
        must(fail("%s", strerror(errno)));
    } else if (bytes) {
        struct bytes code = {bytes + file.slice_offset, file.macho.tables[MACHO_SIGNATURE].offset};
        valid = signature_verify_pages(signature_of(image), code, error);
        munmap(bytes, size);
    }
    image_file_close(&file);
    return valid;
}

static bool validates_libraries(struct bytes signature) {
    return signature_flags(signature) & (CS_RUNTIME | CS_REQUIRE_LV) &&
           !signature_grants(signature, "com.apple.security.cs.disable-library-validation");
}

// On Intel, only a program that asks for it has its pages held to their hashes.
static bool pages_are_enforced() {
    return context.processor.type == CPU_TYPE_ARM64 ||
           signature_flags(signature_of(context.program)) & (CS_RUNTIME | CS_KILL);
}

static void check_signature(const struct image *image, enum severity severity) {
    struct bytes signature = signature_of(image), programs = signature_of(context.program);
    struct macho_error error;
    if (!signature.size && context.processor.type == CPU_TYPE_ARM64)
        report(image, (struct finding){severity, "unsigned", sign_it},
               "it has no code signature, which all arm64 code needs");
    else if (signature.size && !verify_pages(image, &error))
        report(image,
               (struct finding){pages_are_enforced() ? severity : SEVERITY_WARNING,
                                "invalid-signature", sign_it},
               "its code signature is invalid, as after strip or an install-name edit: %s",
               error.text);

    const char *team = signature_team(signature);
    if (image != context.program && checking_a_program() && validates_libraries(programs) &&
        (!team[0] || strcmp(team, signature_team(programs)) != 0))
        report(image, (struct finding){severity, "library-validation", share_a_team},
               "the program is hardened, so it loads only libraries that its own team has signed");
}

static bool never(const struct image *) { return false; }

// A launch goes on without a weakly linked library that is refused.
void check_signatures() {
    uint64_t needed = new_mark();
    must(mark_needed(context.program, needed, LINK_WEAK, never));
    for (size_t i = 0; i < images.count; i++)
        if (images.items[i]->source == IMAGE_FILE)
            check_signature(images.items[i],
                            images.items[i]->mark == needed ? SEVERITY_ERROR : SEVERITY_WARNING);
}
