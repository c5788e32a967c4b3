//! The semantic classes of Versley 2008, and the types of other corpora that fall under them.

use crate::choice::choice;

choice! {
    /// What kind of thing a mention refers to.
    #[derive(Default)]
    pub enum Class {
        /// A person, or people.
        Person = "PER",
        /// An organisation.
        Organisation = "ORG",
        /// A place.
        Location = "LOC",
        /// An event.
        Event = "EVT",
        /// A thing that can be owned and used.
        Object = "OBJ",
        /// A stretch of time.
        Time = "TMP",
        /// Anything else, such as an idea.
        Other = "OTHER",
        /// The input does not say.
        #[default]
        Unknown = "unknown",
    }
}

impl Class {
    /// The class of a type in GUM, LitBank, OntoNotes, ACE or ARRAU. LitBank's `PROP_PER` is a `PER`.
    pub fn of(name: &str) -> Self {
        Self::listed(name).unwrap_or(Self::Other)
    }

    /// Nothing if no corpus is known to have a type of this name.
    pub(super) fn listed(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let without_form = ["prop_", "nom_", "pron_"].iter().find_map(|prefix| name.strip_prefix(prefix));
        Some(match without_form.unwrap_or(&name) {
            "" | "_" | "*" | "unknown" | "unmarked" | "none" => Self::Unknown,
            "per" | "person" | "pers" | "people" | "human" | "norp" => Self::Person,
            "org" | "organization" | "organisation" => Self::Organisation,
            "loc" | "location" | "place" | "space" | "gpe" | "fac" | "facility" => Self::Location,
            "evt" | "event" => Self::Event,
            "obj" | "object" | "concrete" | "substance" | "plant" | "animal" | "product" | "veh" | "vehicle"
            | "wea" | "work_of_art" => Self::Object,
            "tmp" | "time" | "date" => Self::Time,
            "other" | "misc" | "abstract" | "plan" | "animate" | "disease" | "medicine" | "language" | "law"
            | "money" | "percent" | "quantity" | "number" | "numerical" | "cardinal" | "ordinal" => Self::Other,
            _ => return None,
        })
    }
}
