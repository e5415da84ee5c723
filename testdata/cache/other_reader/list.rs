use object::read::macho::DyldCache;
use object::{Endianness, Object, ObjectSection};

fn main() {
    let bytes = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    let cache = DyldCache::<Endianness>::parse(&*bytes, &[]).unwrap();
    for image in cache.images() {
        let file = image.parse_object().unwrap();
        let text = file.section_by_name("__text").unwrap();
        for export in file.exports().unwrap() {
            let in_text = export.address().wrapping_sub(text.address()) < text.size();
            let name = String::from_utf8_lossy(export.name());
            let place = if in_text { "in-text" } else { "elsewhere" };
            println!("{} {} {}", image.path().unwrap(), name, place);
        }
    }
}
