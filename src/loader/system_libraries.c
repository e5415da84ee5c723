#include "loader/system_libraries.h"

#include "exports/index.h"
#include "loader/support/paths.h"

// Each list has a space before and after every name.
static const char parts_of_libsystem[] = " libSystem libc libdbm libdl libgcc_s libinfo libm libmx "
                                         "libpoll libproc libpthread librpcsvc ";

static const char other_libraries[] =
    " libBSDPClient libDiagnosticMessagesClient libEndpointSecurity libIOReport libMobileGestalt"
    " libapr-1 libaprutil-1 libarchive libauto libblas libbsm libbz2 libcblas libclapack libcom_err"
    " libcompression libcrypto libcups libcupsimage libcurl libcurses libdes425 libdtrace libedit"
    " libenergytrace libexpat libexslt libffi libform libgssapi_krb5 libheimdal-asn1 libicucore"
    " libipsec libk5crypto libkrb4 libkrb5 libkrb5support liblapack liblber libldap libldap_r"
    " liblzma libmenu libncurses libnetwork libodfde libpam libpanel libpcap libpcre libpcreposix"
    " libpmenergy libpmsample libreadline libresolv libsandbox libsasl2 libspindump libsqlite3"
    " libssl libstdc++ libtermcap libtidy libutil libxar libxcselect libxml2 libxslt ";

static const char frameworks[] =
    " AGL AVFAudio AVFoundation AVKit AVRouting Accelerate Accessibility Accounts AdServices"
    " AdSupport AddressBook AppIntents AppKit AppTrackingTransparency AppleScriptKit"
    " AppleScriptObjC ApplicationServices AudioToolbox AudioUnit AudioVideoBridging"
    " AuthenticationServices Automator BackgroundTasks CFNetwork CalendarStore CallKit Carbon"
    " Charts CloudKit Cocoa Collaboration ColorSync Combine Contacts ContactsUI CoreAudio"
    " CoreAudioKit CoreBluetooth CoreData CoreDisplay CoreFoundation CoreGraphics CoreHID"
    " CoreHaptics CoreImage CoreLocation CoreMIDI CoreMIDIServer CoreML CoreMedia CoreMediaIO"
    " CoreMotion CoreServices CoreSpotlight CoreTelephony CoreText CoreTransferable CoreVideo"
    " CoreWLAN CreateML CryptoKit CryptoTokenKit DVDPlayback DeveloperToolsSupport DeviceCheck"
    " DirectoryService DiscRecording DiscRecordingUI DiskArbitration DriverKit EventKit"
    " ExceptionHandling ExecutionPolicy ExtensionFoundation ExtensionKit ExternalAccessory FSKit"
    " FileProvider FinderSync ForceFeedback Foundation GLKit GLUT GSS GameController GameKit"
    " GameplayKit HealthKit Hypervisor ICADevices IOBluetooth IOBluetoothUI IOKit IOSurface"
    " IOUSBHost ImageCaptureCore ImageIO InputMethodKit InstallerPlugins Intents"
    " JavaNativeFoundation JavaRuntimeSupport JavaScriptCore JavaVM Kerberos LDAP"
    " LatentSemanticMapping LinkPresentation LocalAuthentication MLCompute MapKit"
    " MediaAccessibility MediaLibrary MediaPlayer MediaToolbox Message Metal MetalFX MetalKit"
    " MetalPerformanceShaders MetalPerformanceShadersGraph MetricKit ModelIO MultipeerConnectivity"
    " MusicKit NaturalLanguage NetFS Network NetworkExtension NotificationCenter OSAKit OSLog"
    " OpenAL OpenCL OpenDirectory OpenGL PCSC PDFKit ParavirtualizedGraphics PassKit PencilKit"
    " Photos PhotosUI PreferencePanes PushKit QTKit Quartz QuartzCore QuickLook"
    " QuickLookThumbnailing QuickLookUI RealityKit ReplayKit Ruby SafariServices SceneKit"
    " ScreenCaptureKit ScreenSaver ScriptingBridge Security SecurityFoundation SecurityInterface"
    " ServiceManagement ShazamKit Social SoundAnalysis Speech SpriteKit StoreKit SwiftData SwiftUI"
    " SwiftUICore Symbols SyncServices System SystemConfiguration SystemExtensions TWAIN"
    " TabularData Tcl Tk Translation UniformTypeIdentifiers UserNotifications UserNotificationsUI"
    " VideoDecodeAcceleration VideoToolbox Virtualization Vision VisionKit WebKit WidgetKit"
    " iTunesLibrary vecLib vmnet ";

static const char upstream_libraries[][32] = {
    "/usr/lib/libc++.1.dylib",   "/usr/lib/libc++abi.dylib",    "/usr/lib/libz.1.dylib",
    "/usr/lib/libbz2.1.0.dylib", "/usr/lib/libicucore.A.dylib", "/usr/lib/libsqlite3.dylib",
};
enum { UPSTREAM_COUNT = sizeof upstream_libraries / sizeof *upstream_libraries };

#define LIBRARY_FOLDER "/usr/lib/"
#define FRAMEWORK_FOLDER "/System/Library/Frameworks/"

static bool is_listed(const char *list, struct piece name) {
    for (const char *at = list + 1;
         name.length && (at = memmem(at, strlen(at), name.text, name.length)); at++)
        if (at[-1] == ' ' && at[name.length] == ' ')
            return true;
    return false;
}

// "libz" for /usr/lib/libz.1.dylib, or "Cocoa" for anything in Cocoa.framework; else empty.
static struct piece stem_of(const char *path) {
    const char *name = "";
    if (starts_with(path, FRAMEWORK_FOLDER) && strstr(path, ".framework/"))
        name = path + strlen(FRAMEWORK_FOLDER);
    else if (path_leaf(path) == path + strlen(LIBRARY_FOLDER) &&
             starts_with(path, LIBRARY_FOLDER) && strstr(path, ".dylib"))
        name = path_leaf(path);
    return (struct piece){name, strcspn(name, ".")};
}

// A symlink's name is its target's with less of the version, or in libz's case more.
static bool is_alias(const char *path, const char *install_name) {
    struct piece stem = stem_of(path), other = stem_of(install_name);
    if (!stem.length || stem.length != other.length || memcmp(stem.text, other.text, stem.length))
        return false;
    if (starts_with(path, FRAMEWORK_FOLDER))
        return strcmp(path_leaf(path), path_leaf(install_name)) == 0;
    size_t length = (size_t)(strstr(path, ".dylib") - path);
    size_t other_length = (size_t)(strstr(install_name, ".dylib") - install_name);
    return strcmp(path + length, ".dylib") == 0 &&
           memcmp(path, install_name, (length < other_length ? length : other_length) + 1) == 0;
}

bool is_system_path(const char *path) {
    return starts_with(path, LIBRARY_FOLDER) || starts_with(path, "/System/Library/");
}

const char *system_install_name(const char *path) {
    if (!is_system_path(path) || export_find_library(path) != EXPORT_NONE)
        return path;
    if (starts_with(path, "/usr/lib/system/lib") || is_listed(parts_of_libsystem, stem_of(path)) ||
        starts_with(path, FRAMEWORK_FOLDER "System.framework/"))
        return LIBSYSTEM_PATH;
    for (int i = 0; i < export_library_count; i++)
        if (is_alias(path, export_strings + export_libraries[i].path))
            return export_strings + export_libraries[i].path;
    for (int i = 0; i < UPSTREAM_COUNT; i++)
        if (is_alias(path, upstream_libraries[i]))
            return upstream_libraries[i];
    return path;
}

const char *upstream_library(int number) {
    return number < UPSTREAM_COUNT ? upstream_libraries[number] : nullptr;
}

bool is_upstream_library(const char *install_name) {
    for (int i = 0; i < UPSTREAM_COUNT; i++)
        if (strcmp(install_name, upstream_libraries[i]) == 0)
            return true;
    return false;
}

bool macos_ships(const char *path) {
    if (strlen(path) > LONGEST_SYSTEM_PATH)
        return false;
    if (starts_with(path, "/usr/lib/swift/libswift") ||
        starts_with(path, "/System/Library/PrivateFrameworks/"))
        return true;
    return is_listed(starts_with(path, FRAMEWORK_FOLDER) ? frameworks : other_libraries,
                     stem_of(path));
}
