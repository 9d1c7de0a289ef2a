//! The uniforms of a user's shader.

use gl::types::{GLint, GLuint};

/// A uniform that the linked program uses.
struct ActiveUniform {
    /// Without the `[0]` that GL appends to an array.
    name: String,
    location: GLint,
    /// Zero for a type that cannot be set.
    component_count: usize,
    is_array: bool,
    /// The values of the elements that the program uses.
    values: Vec<f32>,
}

#[derive(Default)]
pub(super) struct UserUniforms {
    active: Vec<ActiveUniform>,
    /// Each name in a `uniform` declaration, and its array length if that is a literal.
    declared: Vec<(String, Option<usize>)>,
}

impl UserUniforms {
    pub fn new(program: GLuint, source: &str) -> Self {
        let mut count = 0;
        // SAFETY: the context is current, and the query writes one number.
        unsafe { gl::GetProgramiv(program, gl::ACTIVE_UNIFORMS, &mut count) };
        let query_uniform = |index| {
            let (mut buffer, mut length, mut element_count, mut data_type) = ([0u8; 256], 0, 0, 0);
            let pointer = buffer.as_mut_ptr().cast();
            // SAFETY: the context is current. GL is given the length of `buffer`, and terminates the name with a zero.
            let location = unsafe {
                gl::GetActiveUniform(program, index, 256, &mut length, &mut element_count, &mut data_type, pointer);
                gl::GetUniformLocation(program, pointer)
            };
            let types = [gl::FLOAT, gl::FLOAT_VEC2, gl::FLOAT_VEC3, gl::FLOAT_VEC4];
            let component_count = types.iter().position(|&other| other == data_type).map_or(0, |index| index + 1);
            let full_name = String::from_utf8_lossy(&buffer[..length as usize]);
            let ((name, index), values) =
                (split_element_index(&full_name), vec![0.0; component_count * element_count as usize]);
            let is_array = index.is_some() || element_count > 1;
            (!name.starts_with("rl_")).then(|| ActiveUniform {
                name: name.into(),
                location,
                component_count,
                is_array,
                values,
            })
        };
        Self { active: (0..count as GLuint).filter_map(query_uniform).collect(), declared: parse_declarations(source) }
    }

    /// Sets every uniform of the current program, to zero if it is not in `given`. Returns the message for an invalid one.
    pub fn set_values<'a>(&mut self, given: impl Iterator<Item = (&'a str, &'a [f32])>) -> Result<(), String> {
        self.active.iter_mut().for_each(|uniform| uniform.values.fill(0.0));
        for (full_name, values) in given {
            let (name, index) = split_element_index(full_name);
            let declaration =
                self.declared.iter().find(|(declared, _)| name.split(['.', '[']).next() == Some(declared));
            let check_end = |end: usize| match declaration {
                Some(&(_, Some(length))) if end > length && !name.contains('.') => {
                    Err(format!("the uniform {name} has {length} elements, but {full_name} needs {end}"))
                }
                _ => Ok(()),
            };
            let Some(uniform) = self.active.iter_mut().find(|uniform| uniform.name == name) else {
                // The compiler removes a declared uniform that has no effect.
                declaration.ok_or_else(|| format!("the source declares no uniform named {name}"))?;
                continue;
            };
            let (component_count, start) = (uniform.component_count, index.unwrap_or(0));
            if component_count == 0 {
                return Err(format!("the uniform {name} cannot be set: make it a float, vec2, vec3 or vec4"));
            } else if index.is_some() && !uniform.is_array {
                return Err(format!("the uniform {name} is not an array, so {full_name} cannot be set"));
            } else if !uniform.is_array && values.len() != component_count {
                return Err(format!("the uniform {name} takes {component_count} numbers, not {}", values.len()));
            } else if values.len() % component_count != 0 {
                return Err(format!(
                    "the uniform {name} takes a multiple of {component_count} numbers, not {}",
                    values.len()
                ));
            }
            check_end(start.saturating_add(values.len() / component_count))?;
            let elements = uniform.values.iter_mut().skip(start.saturating_mul(component_count));
            elements.zip(values).for_each(|(element, value)| *element = *value);
        }
        for uniform in self.active.iter().filter(|uniform| uniform.component_count != 0) {
            let set = [gl::Uniform1fv, gl::Uniform2fv, gl::Uniform3fv, gl::Uniform4fv][uniform.component_count - 1];
            // SAFETY: the context is current, and `values` holds that many elements.
            unsafe {
                set(uniform.location, (uniform.values.len() / uniform.component_count) as _, uniform.values.as_ptr())
            };
        }
        Ok(())
    }
}

/// Splits `palette[1]` into its name and index.
fn split_element_index(name: &str) -> (&str, Option<usize>) {
    let parts = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    parts.and_then(|(array, index)| Some((array, Some(index.trim().parse().ok()?)))).unwrap_or((name, None))
}

/// Returns the words that follow `uniform` in each statement, with any literal array length. Types are included, which
/// is harmless, since a type is not a valid name.
fn parse_declarations(source: &str) -> Vec<(String, Option<usize>)> {
    let (mut code, mut rest) = (String::new(), source);
    while let Some(start) = [rest.find("//"), rest.find("/*")].into_iter().flatten().min() {
        let terminator = if rest[start..].starts_with("//") { "\n" } else { "*/" };
        code += &rest[..start];
        code.push(' ');
        rest = rest[start + 2..].split_once(terminator).map_or("", |(_, after)| after);
    }
    code += rest;

    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let (mut declared, mut is_in_declaration) = (Vec::<(String, Option<usize>)>::new(), false);
    for token in code.split_inclusive(is_separator) {
        let word = token.trim_end_matches(is_separator);
        match (word.parse(), declared.last_mut()) {
            (Ok(length), Some(last)) if is_in_declaration && token.ends_with(']') => last.1 = Some(length),
            (Err(_), _) if is_in_declaration && !word.is_empty() => declared.push((word.into(), None)),
            _ => {}
        }
        is_in_declaration = (is_in_declaration || word == "uniform") && !token.ends_with(';');
    }
    declared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_exclude_comments_and_other_statements() {
        let source =
            "// uniform float old;\nuniform vec3 a, b[4]; /* uniform vec2 c; */ float d;\r\nuniform\tfloat e [N];";
        let declared = parse_declarations(source);
        let find_length = |name| declared.iter().find(|(other, _)| other == name).map(|(_, length)| *length);
        assert_eq!(["a", "b", "e"].map(find_length), [Some(None), Some(Some(4)), Some(None)]);
        assert_eq!(["old", "c", "d"].map(find_length), [None; 3]);
    }
}
