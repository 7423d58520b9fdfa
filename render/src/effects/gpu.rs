//! Runs the effects' shader off screen.

use std::sync::OnceLock;
use tiny_skia::{IntSize, Pixmap};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A graphics adapter, which may be one in software.
pub struct Adapter {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
}

impl Adapter {
    pub fn find() -> Option<&'static Self> {
        static FOUND: OnceLock<Option<Adapter>> = OnceLock::new();
        FOUND.get_or_init(|| pollster::block_on(Self::open())).as_ref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    async fn open() -> Option<Self> {
        let mut settings = wgpu::InstanceDescriptor::new_without_display_handle();
        settings.flags = wgpu::InstanceFlags::empty();
        let adapter = wgpu::Instance::new(settings).request_adapter(&Default::default()).await.ok()?;
        let (device, queue) = adapter.request_device(&Default::default()).await.ok()?;
        // Mesa's software adapter compiles a shader again for each uniform that it branches on, and leaks every one.
        let source = super::SOURCE.replace("var<uniform>", "var<storage>");
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Some(Self { name: adapter.get_info().name, device, queue, pipeline })
    }

    pub(super) fn shade(&self, numbers: [f32; 16], width: u32, height: u32) -> Option<Pixmap> {
        use wgpu::{BufferUsages as Buffer, TextureUsages as Texture};
        if width.max(height) > self.device.limits().max_texture_dimension_2d {
            return None;
        }
        let buffer = |size: u32, usage: Buffer| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size.into(),
                usage: usage | Buffer::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let (size, row) = (
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT),
        );
        let (effect, pixels) = (buffer(64, Buffer::STORAGE), buffer(row * height, Buffer::MAP_READ));
        self.queue.write_buffer(&effect, 0, numbers.map(f32::to_ne_bytes).as_flattened());
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: Texture::RENDER_ATTACHMENT | Texture::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: effect.as_entire_binding() }];
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries,
        });
        let (mut encoder, view) =
            (self.device.create_command_encoder(&Default::default()), &texture.create_view(&Default::default()));
        let target =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &pixels, layout },
            size,
        );
        self.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        pixels.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
        mapped.recv().ok()?.ok()?;
        let bytes = pixels
            .get_mapped_range(..)
            .ok()?
            .chunks(row as usize)
            .flat_map(|line| &line[..width as usize * 4])
            .copied()
            .collect();
        Pixmap::from_vec(bytes, IntSize::from_wh(width, height)?)
    }
}
